package io.etcdadmission.admission;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class MutatingController {
    static final String PATH = "/mutating-etcd";

    private final ReviewFrame frame;
    private final Admit admit;

    MutatingController(ReviewFrame frame, MutatingAdmit admit) {
        this.frame = frame;
        this.admit = admit;
    }

    @PostMapping(PATH)
    void review(HttpServletRequest request, HttpServletResponse response) throws IOException {
        frame.serve(request, response, admit);
    }
}
