# SPDX-License-Identifier: GPL-2.0-or-later
"""The workloads in this folder, and what aprof must say about each. The labels are model-labelled."""
from typing import NamedTuple


class Case(NamedTuple):
    source: str
    name: str
    largest: int
    growth: str | None = None  # None for a healthy workload
    blame: str = ""  # part of the name of the routine with the loop; the workload's own by default

    def sizes(self) -> list[int]:
        if self.growth == "exp":
            return list(range(self.largest - 4, self.largest + 1))
        return [self.largest >> halvings for halvings in (4, 3, 2, 1, 0)]


BUGS = [
    Case("bugs.c", "append_by_walking", 3200, "n^2"),
    Case("bugs.c", "intern_in_a_list", 1600, "n^2"),
    Case("bugs.c", "join_by_searching", 1600, "n^2"),
    Case("bugs.c", "compare_all_names", 1600, "n^2"),
    Case("bugs.c", "strlen_in_condition", 12800, "n^2"),
    Case("bugs.c", "squeeze_by_moving", 32000, "n^2"),
    Case("bugs.c", "count_lines_from_the_top", 6400, "n^2"),
    Case("bugs.c", "insertion_sort_inline", 3200, "n^2"),
    Case("bugs.c", "dedupe_inlined", 3200, "n^2"),
    Case("bugs.c", "rank_against_all", 1600, "n^2"),
    Case("bugs.c", "table_that_never_grows", 16000, "n^2"),
    Case("bugs.c", "sort_after_each_insert", 640, "n^2"),
    Case("bugs.c", "library_linear_search", 1600, "n^2"),
    Case("bugs.c", "fill_the_environment", 1600, "n^2"),
    Case("bugs.c", "clear_more_each_time", 3200, "n^2"),
    Case("bugs.c", "quicksort_of_sorted", 1600, "n^2", "first_pivot_sort"),
    Case("bugs.c", "recursion_that_rescans", 16000, "n^2", "parse_rest"),
    Case("bugs.c", "lists_in_threads", 1600, "n^2", "fill_a_list"),
    Case("bugs.c", "all_triples", 160, "n^3"),
    Case("bugs.c", "backtracking_glob", 11, "exp", "glob_matches"),
    Case("containers.cpp", "insert_at_the_front", 3200, "n^2"),
    Case("containers.cpp", "concatenate_by_copy", 4800, "n^2"),
    Case("containers.cpp", "consume_by_substr", 4800, "n^2"),
    Case("containers.cpp", "find_before_push", 1600, "n^2"),
    Case("containers.cpp", "index_into_a_list", 3200, "n^2"),
    Case("containers.cpp", "distance_in_a_set", 3200, "n^2"),
    Case("containers.cpp", "map_passed_by_value", 640, "n^2"),
    Case("containers.cpp", "erase_strings_one_by_one", 1600, "n^2"),
    Case("containers.cpp", "poor_hash", 3200, "n^2"),
    Case("containers.cpp", "ambiguous_regex", 13, "exp", "_M_dfs"),
    Case("collections.rs", "remove_from_the_front", 3200, "n^2"),
    Case("collections.rs", "contains_before_push", 3200, "n^2"),
    Case("collections.rs", "nth_character", 6400, "n^2"),
    Case("collections.rs", "format_onto_itself", 3200, "n^2"),
]

HEALTHY = [
    Case("healthy.c", "fixed_table_in_order", 16000),
    Case("healthy.c", "fixed_table_sorted_requests", 32000),
    Case("healthy.c", "fixed_table_inlined", 8000),
    Case("healthy.c", "window_that_fills", 8000),
    Case("healthy.c", "small_vocabulary", 8000),
    Case("healthy.c", "passes_over_everything", 8000),
    Case("healthy.c", "rows_of_a_square_image", 262144),
    Case("healthy.c", "transpose_a_square_image", 262144),
    Case("healthy.c", "records_of_growing_length", 320000),
    Case("healthy.c", "sort_short_blocks", 32000),
    Case("healthy.c", "sort_and_search", 16000),
    Case("healthy.c", "balanced_tree", 16000),
    Case("healthy.c", "shell_sort", 32000),
    Case("healthy.c", "sieve", 640000),
    Case("healthy.c", "array_that_doubles", 200000),
    Case("healthy.c", "spill_past_a_limit", 32000),
    Case("healthy.c", "format_and_parse", 3200),
    Case("containers.cpp", "count_words", 8000),
    Case("containers.cpp", "sort_strings", 8000),
    Case("containers.cpp", "queue_and_append", 32000),
    Case("collections.rs", "tree_and_sort", 8000),
]

# Installed programs at healthy work: the largest size, then the command. The file `words` holds
# that many lines.
PROGRAMS = {
    "gzip": (16000, "gzip", "-c", "words"),
    "bzip2": (4000, "bzip2", "-c", "words"),
    "xz": (4000, "xz", "-3", "-T2", "-c", "words"),
    "sort": (16000, "sort", "-u", "-k2", "words"),
    "grep": (16000, "grep", "-E", "-c", "(a|e)[a-z]+ t.*s$", "words"),
    "sed": (4000, "sed", "-E", "s/([a-z]+) ([a-z]+)/\\2 \\1/", "words"),
    "mawk": (16000, "mawk", "{ for (i = 1; i <= NF; i++) seen[$i]++ } END { for (w in seen) print w }", "words"),
    "perl": (8000, "perl", "-ne", "$seen{$_}++ for split; END { print sort keys %seen }", "words"),
    "python": (8000, "/usr/bin/python3", "-S", "-c", "print(len(sorted([l.split() for l in open('words')])))"),
    "sqlite": (8000, "sqlite3", ":memory:", "create table t(line)", ".import words t",
               "create index i on t(line)", "select count(distinct substr(line, 1, 5)) from t"),
    "bash": (1600, "bash", "-c", "declare -A seen; while read -r a b; do seen[$a]=$b; done <words"),
    "sha256sum": (16000, "sha256sum", "words"),
}


def compile_command(source: str, flags: tuple[str, ...]) -> list[str]:
    """`flags` is an optimisation level, and perhaps -g."""
    if source.endswith(".rs"):
        return ["rustc", "--edition=2021", *(flag.replace("-O", "-Copt-level=") for flag in flags)]
    return ["g++" if source.endswith(".cpp") else "gcc", "-Wall", "-Wextra", "-Werror", "-pthread", *flags]
