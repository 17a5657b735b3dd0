package io.etcdadmission.check;

import io.etcdadmission.etcd.Advice;

/**
 * Which fixes a run makes.
 *
 * @param areWanted whether it makes any, in the files or as a diff
 * @param worst the least certain kind that it makes
 */
public record FixMode(boolean areWanted, boolean showsDiff, Advice.Safety worst) {
    boolean covers(Advice.Safety safety) {
        return areWanted && safety.compareTo(worst) <= 0;
    }
}
