package dev.weir.it.spring.small;

import com.hazelcast.core.HazelcastInstance;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** An application that injects a Hazelcast member. */
@RestController
public class Grid {
    private final HazelcastInstance grid;

    public Grid(HazelcastInstance grid) {
        this.grid = grid;
    }

    @GetMapping("/grid")
    String name() {
        return grid.getName();
    }
}
