package io.etcdadmission.report;

import java.io.IOException;
import java.util.List;

/** Writes the plans of upgrade as they come. */
interface PlanFormat {
    void write(PlannedCluster cluster) throws IOException;

    void finish(FleetTable fleet, List<Failure> failures) throws IOException;
}
