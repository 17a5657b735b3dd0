package io.etcdadmission.cli;

import io.etcdadmission.forms.Forms;
import java.util.ListResourceBundle;

/** The parts of the help that come from the list of forms. */
public final class HelpTexts extends ListResourceBundle {
    @Override
    protected Object[][] getContents() {
        return new Object[][] {{"formNames", String.join(", ", Forms.namesOf(Forms.ALL))}};
    }
}
