package io.etcdadmission;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.rules.Rules;
import io.etcdadmission.server.BodyLimits;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** The Spring application behind {@code serve}. */
@SpringBootApplication(proxyBeanMethods = false)
class Webhook {
    @Bean
    ObjectMapper mapper() {
        return Json.newMapper();
    }

    @Bean
    ClusterReader clusterReader(ObjectMapper mapper) {
        return new ClusterReader(mapper);
    }

    @Bean
    Policy policy(@Value("${etcd-admission.profile}") Profile profile) {
        return new Policy(Rules.ALL, profile, Defaults.OPERATOR);
    }

    @Bean
    BodyLimits bodyLimits() {
        return new BodyLimits(Json.MAX_BYTES, Runtime.getRuntime().maxMemory(), Duration.ofSeconds(3));
    }
}
