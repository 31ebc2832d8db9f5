package dev.weir.it.apps.jackson;

import com.fasterxml.jackson.annotation.JsonIgnore;

/** Relies on Jackson. */
public class Account {
    @JsonIgnore
    public String password;
}
