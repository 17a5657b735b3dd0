package io.etcdadmission.apiserver;

/** Work that must end before resources are served. It may block, and is interrupted when the server closes. */
@FunctionalInterface
public interface PostStartHook {
    void run() throws Exception;
}
