package io.etcdadmission.server;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.charset.StandardCharsets;
import org.springframework.http.converter.ByteArrayHttpMessageConverter;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.http.converter.StringHttpMessageConverter;
import org.springframework.http.converter.json.MappingJackson2HttpMessageConverter;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Keeps Spring from starting two more JSON libraries , as no controller binds a body. */
@Component
final class MvcSettings implements WebMvcConfigurer {
    @Override
    @SuppressWarnings("removal") // The converter for Jackson 2, which is loaded anyway.
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
        converters
                .disableDefaults()
                .addCustomConverter(new ByteArrayHttpMessageConverter())
                .addCustomConverter(new StringHttpMessageConverter(StandardCharsets.UTF_8))
                // Actuator writes the metrics port's errors with it.
                .addCustomConverter(new MappingJackson2HttpMessageConverter(new ObjectMapper()));
    }
}
