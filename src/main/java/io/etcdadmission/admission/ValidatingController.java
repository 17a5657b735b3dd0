package io.etcdadmission.admission;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ValidatingController(ReviewFrame frame, ValidatingAdmit admit) {
    static final String PATH = "/validating-etcd";

    @PostMapping(PATH)
    void review(HttpServletRequest request, HttpServletResponse response) throws IOException {
        frame.serve(request, response, admit);
    }
}
