package io.etcdadmission.cli;

import io.etcdadmission.cli.repository.Inputs;

/** Says which old file a new one stands for, when several hold an object of the same name. */
record PathPairing(Inputs before, Inputs now) {

    /**
     * The higher, the likelier. It counts the names that the two paths have in common at their ends, and breaks a tie by
     * whether they are the same below their arguments. It is 0 if not even the files' names are the same.
     */
    int likeness(String oldFile, String newFile) {
        String[] first = oldFile.split("/", -1);
        String[] second = newFile.split("/", -1);
        int count = 0;
        while (count < Math.min(first.length, second.length)
                && first[first.length - 1 - count].equals(second[second.length - 1 - count])) {
            count++;
        }
        return 2 * count + (isSamePath(oldFile, newFile) ? 1 : 0);
    }

    boolean isSamePath(String oldFile, String newFile) {
        String below = before.belowArgument(oldFile);
        return oldFile.equals(newFile) || (!below.isEmpty() && below.equals(now.belowArgument(newFile)));
    }
}
