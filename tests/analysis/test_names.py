# SPDX-License-Identifier: GPL-2.0-or-later
"""Short names, and one function in several programs."""
import os
import re
from pathlib import Path

import pytest
from support import BUILD, TESTS, aprof, aprof_json, build, run
from support.profiles import write_profile


def forms_of(names):
    said = run(BUILD / "tests/analysis/short_names", input="".join(f"{name}\n" for name in names)).stdout
    return dict(zip(names, (line.split("\t") for line in said.splitlines()), strict=True))


PLAIN = {
    "db.lookup": "db.lookup",
    "load (csv) [fast]": "load (csv) [fast]",
    "runtime.gcBgMarkWorker.func1": "runtime.gcBgMarkWorker.func1",
    "main.(*Tree).Insert": "main.(*Tree).Insert",
    "strings.clone": "strings.clone",
    "libfoo.so.1+0x1a40": "libfoo.so.1+0x1a40",
    "scan.constprop.0.isra.0": "scan",
    "memcpy@@GLIBC_2.14": "memcpy",
    "operator_new": "operator_new",
    "operator!=<char*, std::vector<char> >": "operator!=",
    "bool __gnu_cxx::operator!=<int*, std::vector<int> >(a<int*> const&, a<int*> const&)": "__gnu_cxx::operator!=",
    "bool std::operator< <char>(a const&, a const&)": "std::operator<",
    "std::ostream& std::operator<< <char>(std::ostream&, char)": "std::operator<<",
    "std::string std::operator+<char>(char const*, std::string&&)": "std::operator+",
    "void f<&operator<, (1>2)>(int) [clone .part.0]": "f",
    "Set::operator bool() const": "Set::operator bool",
    "operator new[](unsigned long)": "operator new[]",
    "Ptr<int>::operator->() const": "Ptr::operator->",
    "decltype ({parm#1}+{parm#2}) add<int>(int, int)": "add",
    "core::ptr::drop_in_place<alloc::string::String>::h0123456789abcdef": "core::ptr::drop_in_place",
}


def test_the_plain_name_is_the_one_that_its_author_wrote():
    assert {name: forms[0] for name, forms in forms_of(list(PLAIN)).items()} == PLAIN


BUILDS = {
    "c++": ["g++", "-O0", "-static", "-o", "prog", TESTS / "programs/containers.cpp"],
    "rust": ["rustc", "-g", "-o", "prog", TESTS / "analysis/accuracy/collections.rs"],
    "go": ["go", "build", "-o", "prog", "cmd/gofmt"],
}


@pytest.mark.parametrize("language", BUILDS)
def test_every_form_of_every_real_symbol_is_a_name_that_routine_accepts(language):
    run(*BUILDS[language], env={**os.environ, "GOCACHE": os.path.abspath("cache")})
    names = sorted(set(re.findall(r"(?m)^\w+ [tTwW] (.*\S)$", run("nm", "-C", "prog").stdout)))
    assert len(names) > 500
    wrong = {name: forms for name, forms in forms_of(names).items()
             if any(form.startswith("!") or not re.search(r"[^\W\d]", form) for form in forms)}
    assert wrong == {}


@pytest.mark.parametrize("name, pattern", [(("__strlen_avx2", "libc.so.6"), "strlen"), ("nested.0", "nested"),
                                           (("__strlen_asimd", "libc.so.6"), "strlen"), (("__memcpy_generic", "libc.so.6"), "memcpy"),
                                           ("work._omp_fn.1", "work"), ("main.(*Set).Add", "Add")])
def test_routine_accepts_a_name_as_the_source_has_it(name, pattern):
    write_profile("p.aprof", {name: {1: 5}, "other": {1: 7}})
    assert [row["cost"] for row in aprof_json("report", "-r", pattern, "p.aprof")["routines"]] == [5]


@pytest.mark.parametrize("variant, called", [("__memset_avx2_unaligned", "memset"), ("__GI_memset", "memset"), ("index", "strchr")])
@pytest.mark.parametrize("cost, shown", [(9, [1000]), (10, [1000, 10])])
def test_a_function_of_the_c_library_is_not_hidden_by_the_loaders_copy(variant, called, cost, shown):
    write_profile("p.aprof", {(variant, "libc.so.6"): {1: 1000}, (called, "ld-linux-aarch64.so.1"): {1: cost}})
    assert [row["cost"] for row in aprof_json("report", "-r", called, "p.aprof")["routines"]] == shown
    assert aprof_json("report", "-r", f"{called}@ld-linux-aarch64.so.1", "p.aprof")["routines"][0]["cost"] == cost


@pytest.fixture(name="tests")
def two_test_programs():
    Path("lib.c").write_text("int has(const int *all, int count, int key) {\n"
                             "for (int i = 0; i < count; i++) if (all[i] == key) return 1;\nreturn 0; }\n"
                             "int unique(const int *all, int count) { int n = 0;\n"
                             "for (int i = 0; i < count; i++) n += !has(all, i, -1);\nreturn n; }\n")
    for name, padding in ("a", ""), ("b", "void pad(void) { for (volatile int i = 0; i < 9; i++); }"):
        Path(f"{name}.c").write_text(f"#include <stdlib.h>\nint unique(const int *, int), all[9000];\n{padding}\n"
                                     "int main(int c, char **v) { return !unique(all, atoi(v[1])); }\n")
        build(Path(f"{name}.c").resolve(), "lib.c", "-O1", "-fno-inline", output=f"test_{name}")
    return "sh", "-c", "./test_a $0; ./test_b $0"


def test_a_function_in_several_programs_is_one_row_and_one_finding(tests):
    aprof("run", "-q", "--", *tests, 1000)
    aprof("sweep", "--sizes=250,500,1000,2000", "--out-dir=runs", "--", *tests, "{n}")
    for path, count in ("sh.aprof", 2000), ("runs", 7500):
        report = aprof_json("report", path)
        assert [row["calls"] for row in report["routines"] if row["name"] == "has"] == [count]
        assert {row["object"] for row in report["routines"] if row["name"] == "main"} == {"test_a", "test_b"}
        assert [(each["location"], each["routine"], each["share"] > 0.8) for each in report["findings"]] == [("lib.c:5", "has", True)]
    assert aprof_json("report", "-r", "has@test_b", "sh.aprof")["routines"][0]["calls"] == 2000
    assert aprof_json("report", "-r", "has", "--object=test_b", "sh.aprof")["routines"][0]["calls"] == 1000


def test_it_matches_in_a_diff_whichever_program_it_stands_in(tests):
    Path("other.c").write_text("static volatile int n;\nvoid has(void) { n++; }\nint main(void) { has(); }\n")
    build(Path("other.c").resolve(), "-O0", output="other")
    aprof("run", "-q", "-o", "old", "--", "sh", "-c", "./other; ./test_b 1000")
    aprof("run", "-q", "-o", "new", "--", "sh", "-c", f"./other; {tests[2]}", 1000)
    assert [row["change"] for row in aprof_json("diff", "old", "new")["rows"] if row["name"] == "has" and row["value"]] == [1]
