package io.etcdadmission.admission;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class ValidatingController {
    static final String PATH = "/validating-etcd";

    private final ReviewFrame frame;
    private final Admit admit;

    ValidatingController(ReviewFrame frame, ValidatingAdmit admit) {
        this.frame = frame;
        this.admit = admit;
    }

    @PostMapping(PATH)
    void review(HttpServletRequest request, HttpServletResponse response) throws IOException {
        frame.serve(request, response, admit);
    }
}
