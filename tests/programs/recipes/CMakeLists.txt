# SPDX-License-Identifier: GPL-2.0-or-later
cmake_minimum_required(VERSION 3.20)
project(tags CXX)
find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
enable_testing()

add_library(tags tags.cpp)
add_executable(unit_tests unit_tests.cpp)
target_link_libraries(unit_tests tags GTest::gtest_main)
gtest_add_tests(TARGET unit_tests)
add_executable(benchmarks benchmarks.cpp)
target_link_libraries(benchmarks tags benchmark::benchmark)
