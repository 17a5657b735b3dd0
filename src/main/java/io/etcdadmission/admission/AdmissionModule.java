package io.etcdadmission.admission;

import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;

/** Makes a review's objects arrive as raw JSON. fabric8 would bind them by kind, which loses fields and spellings. */
public final class AdmissionModule extends SimpleModule {
    public AdmissionModule() {
        super("admission");
        setMixInAnnotation(AdmissionRequest.class, RawObjects.class);
    }

    interface RawObjects {
        @JsonDeserialize(as = JsonNode.class, using = JsonDeserializer.None.class)
        void setObject(Object object);

        @JsonDeserialize(as = JsonNode.class, using = JsonDeserializer.None.class)
        void setOldObject(Object oldObject);

        @JsonDeserialize(as = JsonNode.class, using = JsonDeserializer.None.class)
        void setOptions(Object options);
    }
}
