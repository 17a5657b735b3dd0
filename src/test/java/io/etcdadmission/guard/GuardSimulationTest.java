package io.etcdadmission.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuardSimulationTest {
    private static final int SEEDS = Integer.getInteger("simulation.seeds", 210);

    @Test
    void noAdmittedRequestTakesAMajorityAwayAndEveryWaitEnds() {
        int admissions = 0;
        int refusals = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            try (Simulation simulation = new Simulation(seed, true)) {
                simulation.run();
                assertThat(simulation.retryUntilAllPass())
                        .as("still refused with the seed %d", seed)
                        .isEmpty();
                assertThat(simulation.losses).as("seed %d", seed).isEmpty();
                admissions += simulation.admissions;
                refusals += simulation.refusals;
            }
        }
        assertThat(List.of(admissions, refusals)).allMatch(count -> count > SEEDS);
        System.out.println(SEEDS + " seeds: " + admissions + " requests admitted and " + refusals + " refused");
    }

    @Test
    void withoutTurnsTheSimulationFindsALoss() {
        assertThat(IntStream.range(0, SEEDS).anyMatch(seed -> {
                    try (Simulation simulation = new Simulation(seed, false)) {
                        simulation.run();
                        return !simulation.losses.isEmpty();
                    }
                }))
                .isTrue();
    }
}
