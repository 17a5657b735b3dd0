package io.etcdadmission.admission;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ValidatingController(ReviewFrame frame, ValidatingAdmit admit) {
    static final String PATH = "/validating-etcd";

    /** The chart uses this while it upgrades pods that have no guard. Those know no such path, so the API server admits the request. */
    static final String GUARDS_PATH = PATH + "/guard";

    @PostMapping({PATH, GUARDS_PATH})
    void review(HttpServletRequest request, HttpServletResponse response) throws IOException {
        frame.serve(request, response, admit);
    }
}
