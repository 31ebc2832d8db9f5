package dev.weir.it.spring;

/** A multipart body with one file. */
final class Uploads {
    static final String TYPE = "Content-Type: multipart/form-data; boundary=b";
    static final String BODY =
            "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.txt\"\r\n\r\nthe file\r\n--b--\r\n";

    private Uploads() {}
}
