package io.etcdadmission.forms.compose;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.document.Sops;
import io.etcdadmission.forms.shared.FileText;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.policy.Surroundings;
import io.etcdadmission.shell.Text;
import io.etcdadmission.text.PathText;
import io.etcdadmission.text.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A Compose file with its {@code .env}, its override file and the files that its services extend. */
final class Project {
    private static final List<String> DEFAULT_NAMES =
            List.of("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml");
    private static final List<String> OVERRIDES = List.of(
            "compose.override.yml",
            "compose.override.yaml",
            "docker-compose.override.yml",
            "docker-compose.override.yaml");
    private static final int MOST_EXTENDED = 10;

    final Surroundings around;
    final Texts texts = new Texts();
    private final Interpolation interpolation = new Interpolation();
    private final Map<String, Text> variables = new HashMap<>();
    private final List<Written> files = new ArrayList<>();

    Project(JsonNode document, Surroundings around) {
        this.around = around;
        files.add(new Written(FieldPath.ROOT, document, ""));
        if (around.mayBeNamed(DEFAULT_NAMES)) {
            OVERRIDES.stream().flatMap(name -> file(name).stream()).findFirst().ifPresent(files::add);
        }
        FileText.find(around, ".env")
                .ifPresent(file ->
                        readVariables(file, new HashMap<>(), (name, value) -> variables.put(name.toString(), value)));
    }

    private Optional<Written> file(String path) {
        return around.document(path).map(json -> new Written(Related.FILES.key(path), json, PathText.folderOf(path)));
    }

    /** Reads a file whose values may refer to the project's variables, and to the {@code earlier} ones, which it adds to. */
    void readVariables(FileText file, Map<String, Text> earlier, BiConsumer<Text, Text> reader) {
        DotEnv.read(
                texts.of(file),
                text -> interpolation.of(text, name -> variable(name).or(() -> unlessSecret(name, earlier))),
                (name, value) -> {
                    Text known = Sops.isCiphertext(value.toString()) ? Text.UNKNOWN : value;
                    earlier.put(name.toString(), known);
                    reader.accept(name, known);
                });
    }

    Optional<Text> variable(String name) {
        return unlessSecret(name, variables);
    }

    /** A secret counts as unknown, so that no finding quotes a text that it was filled into. */
    private static Optional<Text> unlessSecret(String name, Map<String, Text> values) {
        return Optional.ofNullable(values.get(name))
                .map(value -> Secrets.areUnder(name) && !value.isEmpty() ? Text.UNKNOWN : value);
    }

    /** A scalar with its variables filled in. */
    Text textOf(Written value) {
        String text = value.json().asText("");
        return Sops.isCiphertext(text) ? Text.UNKNOWN : interpolation.of(texts.of(value.field(), text), this::variable);
    }

    /** A scalar with its variables filled in, or empty if one of them is not known. */
    Optional<String> valueOf(Written value) {
        return Texts.valueOf(textOf(value));
    }

    /** Empty if it is taken from the folder. */
    Optional<String> name() {
        return variable("COMPOSE_PROJECT_NAME")
                .or(() -> files.stream()
                        .map(file -> file.get("name"))
                        .filter(Written::isGiven)
                        .reduce((earlier, later) -> later)
                        .map(this::textOf))
                .flatMap(Texts::valueOf)
                .filter(name -> !name.isEmpty());
    }

    List<String> serviceNames() {
        return files.stream()
                .flatMap(file -> file.json().path("services").propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
    }

    /** The definitions of a service or a volume in the main file and the override file. */
    List<Written> definitionsOf(String section, String name) {
        return files.stream()
                .map(file -> file.get(section).get(name))
                .filter(Written::isGiven)
                .toList();
    }

    Service service(String name) {
        List<Written> layers = new ArrayList<>();
        boolean isWhole = true;
        for (Written file : files) {
            isWhole &= addLayers(file, name, layers, 0);
        }
        return new Service(this, name, layers.stream().filter(Written::isGiven).toList(), isWhole);
    }

    /** Adds a service after those that it extends, and says whether all of them were found. */
    private boolean addLayers(Written file, String name, List<Written> layers, int depth) {
        Written service = file.get("services").get(name);
        Written base = service.get("extends");
        boolean isWhole = depth == 0 || service.isGiven();
        if (base.isGiven()) {
            Optional<Written> holder =
                    base.get("file").isGiven() ? pathOf(base.get("file")).flatMap(this::file) : Optional.of(file);
            String extended =
                    (base.json().isObject() ? base.get("service") : base).json().asText();
            isWhole =
                    holder.isPresent() && depth < MOST_EXTENDED && addLayers(holder.get(), extended, layers, depth + 1);
        }
        layers.add(service);
        return isWhole;
    }

    /** A relative path, as seen from the document's folder. */
    Optional<String> pathOf(Written value) {
        return valueOf(value)
                .filter(path -> !path.startsWith("/"))
                .map(path -> value.folder() + path.replaceFirst("^(?:\\./)++", ""));
    }
}
