package io.etcdadmission.admission;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Defaulter;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.server.BodyLimits;
import io.etcdadmission.server.WarmUpCalls;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.support.GenericApplicationContext;

/** The Spring application behind {@code serve}. */
@SpringBootApplication(
        proxyBeanMethods = false,
        scanBasePackages = {"io.etcdadmission.admission", "io.etcdadmission.server"})
// Without this, Spring Boot's scans would also read the other commands' classes and load their annotations.
@AutoConfigurationPackage(basePackages = "io.etcdadmission.server")
public class Webhook {
    /**
     * The entry point for Spring AOT at build time. AOT ends its run with an exception, which the normal command line
     * would catch.
     */
    public static void main(String[] properties) {
        start(properties, Forms.DEFAULT_SETTINGS, context -> {});
    }

    public static ConfigurableApplicationContext start(
            String[] properties, Settings settings, Consumer<GenericApplicationContext> moreBeans) {
        // Spring's background preinitializer would load libraries that nothing here uses.
        System.setProperty("spring.backgroundpreinitializer.ignore", "true");
        SpringApplication application = new SpringApplication(Webhook.class);
        // Spring finds its generated code by this class.
        application.setMainApplicationClass(Webhook.class);
        application.addInitializers((GenericApplicationContext context) -> {
            context.getBeanFactory().registerSingleton("settings", settings);
            moreBeans.accept(context);
        });
        return application.run(properties);
    }

    @Bean
    ObjectMapper mapper() {
        return Json.newMapper();
    }

    @Bean
    ClusterReader clusterReader(ObjectMapper mapper) {
        return new ClusterReader(mapper);
    }

    @Bean
    Policy policy(ObjectProvider<Settings> settings) {
        // A test slice has no command line, and so no Settings bean.
        return Forms.CATALOG.policy(settings.getIfAvailable(() -> Forms.DEFAULT_SETTINGS));
    }

    @Bean
    WarmUpReviews warmUpReviews(ObjectMapper mapper) {
        return new WarmUpReviews(mapper);
    }

    @Bean
    WarmUpCalls warmUpCalls(WarmUpReviews warmUpReviews) throws IOException {
        return new WarmUpCalls(warmUpReviews.paths(), warmUpReviews.reviews());
    }

    @Bean
    WarmUpCalls.Everyday everydayCalls(WarmUpReviews reviews, Policy policy) {
        List<Form> forms = policy.settings().forms();
        return () -> List.of(
                new WarmUpCalls(List.of(ValidatingController.PATH), reviews.updatesOf(forms)),
                new WarmUpCalls(
                        List.of(MutatingController.PATH),
                        reviews.updatesOf(forms.stream()
                                .filter(Defaulter.class::isInstance)
                                .toList())));
    }

    @Bean
    BodyLimits bodyLimits() {
        return new BodyLimits(Json.MAX_BYTES, Runtime.getRuntime().maxMemory(), Duration.ofSeconds(3));
    }
}
