package io.etcdadmission.cli.report;

import java.io.PrintWriter;

/** One line per remark, starting as a compiler's do, so that editors can jump to it. */
record TextFormat(PrintWriter out, boolean hasColour) implements Format {
    @Override
    public void write(Result result) {
        for (Remark remark : result.remarks()) {
            String place = remark.place() == null ? "" : remark.place() + ": ";
            out.println(place + label(remark.level()) + ": " + result.describe(remark));
        }
    }

    @Override
    public void finish(Summary summary) {
        out.println(styled("1", summary.toString()));
    }

    private String label(Remark.Level level) {
        return styled(
                switch (level) {
                    case DENY -> "1;31";
                    case WARN -> "1;33";
                    case NOTE -> "1;36";
                },
                level.toString());
    }

    private String styled(String codes, String text) {
        return hasColour ? "\033[" + codes + "m" + text + "\033[0m" : text;
    }
}
