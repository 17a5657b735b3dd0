package io.etcdadmission.check;

import io.etcdadmission.document.Sops;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.repair.Repair;
import io.etcdadmission.repair.Repairs;
import io.etcdadmission.report.Fix;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.TextEdit;
import io.etcdadmission.source.repository.OverlayPatches;
import io.etcdadmission.source.rewrite.ManifestEdit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds the fixes for the findings of check, and counts those that {@code --fix} could make. */
final class FixOffers {
    private final FixMode options;
    private final OverlayPatches overlays;
    private int safe;
    private int unsafe;
    private int restarting;
    private String loadedName = "";
    private Optional<SourceText> loaded = Optional.empty();

    FixOffers(FixMode options, OverlayPatches overlays) {
        this.overlays = overlays;
        this.options = options;
    }

    /** Returns the finding's fix. If this run should have made it but has not, the reason goes to {@code whyLeft}. */
    Optional<Fix> on(Finding finding, Repairs.Attempt attempt, Manifest manifest, Consumer<String> whyLeft) {
        Repair repair = attempt.repair().orElse(null);
        if (repair == null) {
            if (!attempt.refusal().isEmpty() && options.covers(finding.advice().safety())) {
                whyLeft.accept(attempt.refusal());
            }
            return Optional.empty();
        }
        Optional<String> ofOverlay = overlays.obstacleTo(manifest, repair.patch());
        Optional<String> obstacle =
                new ManifestEdit(manifest).obstacleTo(repair.patch()).or(() -> ofOverlay);
        if (options.covers(repair.safety())) {
            obstacle.ifPresent(whyLeft);
        } else if (obstacle.isEmpty()) {
            safe += repair.isSafe() ? 1 : 0;
            unsafe += repair.isSafe() ? 0 : 1;
            restarting += repair.restartsPods() ? 1 : 0;
        }
        // A program that applied the patch from a report would do the harm that --fix avoids.
        boolean isWithheld =
                ofOverlay.isPresent() || Sops.hasSealed(manifest.json()) || repair.showsSecretOf(manifest.whole());
        return isWithheld ? Optional.empty() : Optional.of(new Fix(repair, () -> replacements(repair, manifest), ""));
    }

    /** Whether this run makes fixes, and so prints and writes between one file and the next. */
    boolean areMade() {
        return options.areWanted();
    }

    Optional<String> summary() {
        if (safe + unsafe == 0) {
            return Optional.empty();
        }
        int first = safe > 0 ? safe : unsafe;
        String counts = first + (first == 1 ? " finding is" : " findings are") + " fixable with --fix"
                + (safe == 0
                        ? " --unsafe-fixes"
                        : unsafe == 0 ? "" : ", and " + unsafe + " more with --fix --unsafe-fixes");
        String which = safe + unsafe == 1 ? "that fix" : restarting + " of those fixes";
        return Optional.of(
                counts + (restarting == 0 ? "" : "; on a running cluster, " + which + " would restart the pods"));
    }

    private List<Fix.Replacement> replacements(Repair repair, Manifest manifest) {
        ManifestEdit edited = new ManifestEdit(manifest);
        String file = manifest.placeOf(repair.finding().field()).file();
        return load(file)
                .filter(any -> edited.apply(repair.patch()))
                .map(source -> edited.edits(file, source).stream()
                        .map(edit -> inLines(edit, source))
                        .toList())
                .orElse(List.of());
    }

    /** Reads the file again, since check keeps no text. That cannot be done with a pipe. */
    private Optional<SourceText> load(String file) {
        if (!file.equals(loadedName)) {
            loadedName = file;
            try {
                loaded = file.equals(Manifests.STDIN) || !Files.isRegularFile(Path.of(file))
                        ? Optional.empty()
                        : Optional.of(new SourceText(Files.readAllBytes(Path.of(file))));
            } catch (IOException gone) {
                loaded = Optional.empty();
            }
        }
        return loaded;
    }

    private static Fix.Replacement inLines(TextEdit edit, SourceText source) {
        int first = source.lineOf(edit.start());
        int last = source.lineOf(edit.end());
        return new Fix.Replacement(
                first + 1,
                edit.start() - source.startOf(first) + 1,
                last + 1,
                edit.end() - source.startOf(last) + 1,
                edit.text());
    }
}
