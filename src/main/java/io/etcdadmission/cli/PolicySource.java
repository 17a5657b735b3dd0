package io.etcdadmission.cli;

import io.etcdadmission.policy.Policy;
import picocli.CommandLine;

/** Flags that choose the policy. A command takes one as a mixin, and so need not know of the policy file. */
public interface PolicySource {
    /** Fails with a {@link CommandLine.ParameterException} when the flags or the file are wrong. */
    Policy policy(CommandLine commandLine);
}
