package io.etcdadmission.report;

/** A line on the terminal that counts up, and is gone before anything else is printed. */
public final class Progress {
    private final Console console;
    private final boolean isWanted = Terminal.ERROR.takesEscapes();
    private boolean isShown;

    public Progress(Console console) {
        this.console = console;
    }

    public void show(String text) {
        if (isWanted) {
            console.out().flush();
            draw(text);
        }
    }

    public void clear() {
        if (isShown) {
            draw("");
        }
    }

    /** Prints a line that stays. */
    public void note(String message) {
        clear();
        console.tell(message);
    }

    private void draw(String text) {
        console.err().print("\r\033[K" + text);
        console.err().flush();
        isShown = !text.isEmpty();
    }
}
