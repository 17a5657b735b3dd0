package io.etcdadmission.server;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Renders every HTTP error as one line of plain text, whatever the client accepts. */
@RestController
final class ErrorLine implements ErrorController {
    @RequestMapping("/error")
    void render(HttpServletRequest request, HttpServletResponse response) throws IOException {
        HttpStatus status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code
                ? HttpStatus.valueOf(code)
                : HttpStatus.NOT_FOUND;
        // An exception's message is not written for clients.
        String line = request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) == null
                        && request.getAttribute(RequestDispatcher.ERROR_MESSAGE) instanceof String message
                        && !message.isEmpty()
                ? message
                : status.getReasonPhrase();
        response.setStatus(status.value());
        response.setContentType("text/plain;charset=UTF-8");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.getWriter().write(line + "\n");
    }
}
