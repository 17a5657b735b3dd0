package io.etcdadmission.text;

/** Takes apart a path that a user has written. It may hold any character, and need name no file on this machine. */
public final class PathText {
    private PathText() {}

    public static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** All before the name, which is empty or ends in a slash. */
    public static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
