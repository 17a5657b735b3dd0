package io.etcdadmission.admission;

import com.fasterxml.jackson.databind.ObjectMapper;

/** An alias of {@link WarmUpReviews}, kept because this name is part of the released API. */
public final class Rehearsal extends WarmUpReviews {
    public Rehearsal(ObjectMapper mapper) {
        super(mapper);
    }
}
