/* SPDX-License-Identifier: GPL-2.0-or-later */
// Growth bugs and healthy work in C++.
#include "workloads.h"

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

WORKLOAD(insert_at_the_front)
{
    std::vector<long> log;
    for (int i = 0; i < n; i++)
        log.insert(log.begin(), i); // guilty: insert_at_the_front
    return log.back();
}

WORKLOAD(concatenate_by_copy)
{
    std::string text;
    for (int i = 0; i < n; i++)
        // NOLINTNEXTLINE(performance-inefficient-string-concatenation): the bug under test
        text = text + std::to_string(i) + ", "; // guilty: concatenate_by_copy
    return static_cast<long>(text.size());
}

WORKLOAD(consume_by_substr)
{
    std::string text(8L * n, 'x');
    long fields = 0;
    for (; !text.empty(); fields++)
        text = text.substr(8); // guilty: consume_by_substr
    return fields;
}

WORKLOAD(find_before_push)
{
    std::vector<std::string> names;
    for (int i = 0; i < n; i++) {
        std::string name = std::to_string(random_below(1 << 30));
        if (std::find(names.begin(), names.end(), name) == names.end()) // guilty: find_before_push
            names.push_back(name);
    }
    return static_cast<long>(names.size());
}

WORKLOAD(index_into_a_list)
{
    std::list<int> items(n, 1);
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += *std::next(items.begin(), i); // guilty: index_into_a_list
    return sum;
}

WORKLOAD(distance_in_a_set)
{
    std::set<int> scores;
    long sum = 0;
    for (int i = 0; i < n; i++) {
        auto place = scores.insert(random_below(1 << 30)).first;
        sum += std::distance(scores.begin(), place); // guilty: distance_in_a_set
    }
    return sum;
}

APART static long newest(std::map<int, int> entries)
{
    return entries.extract(std::prev(entries.end())).mapped();
}

WORKLOAD(map_passed_by_value)
{
    std::map<int, int> entries;
    long sum = 0;
    for (int i = 0; i < n; i++) {
        entries[i] = i;
        sum += newest(entries); // guilty: map_passed_by_value
    }
    return sum;
}

WORKLOAD(erase_strings_one_by_one)
{
    std::vector<std::string> lines(n, "a line that is too long to be kept in place");
    for (auto line = lines.begin(); line != lines.end();)
        line = random_below(2) ? lines.erase(line) : line + 1; // guilty: erase_strings_one_by_one
    return static_cast<long>(lines.size());
}

struct PoorHash {
    size_t operator()(int key) const
    {
        return key & 3;
    }
};

WORKLOAD(poor_hash)
{
    std::unordered_map<int, int, PoorHash> counts;
    for (int i = 0; i < n; i++)
        counts[random_below(1 << 30)]++;
    return static_cast<long>(counts.size());
}

WORKLOAD(ambiguous_regex)
{
    return std::regex_match(std::string(n, 'a'), std::regex("(a|aa|a)*b"));
}

WORKLOAD(count_words)
{
    std::stringstream text;
    for (int i = 0; i < n; i++)
        text << "word" << random_below(n) << ' ';
    std::map<std::string, int> ordered;
    std::unordered_map<std::string, int> hashed;
    for (std::string word; text >> word;)
        hashed[word] = ++ordered[word];
    return static_cast<long>(hashed.size());
}

WORKLOAD(sort_strings)
{
    std::vector<std::string> names(n);
    for (std::string &name : names)
        name = std::to_string(random_below(1 << 30));
    std::vector<std::string> copy = names;
    std::sort(names.begin(), names.end());
    std::stable_sort(copy.begin(), copy.end());
    return names == copy;
}

WORKLOAD(queue_and_append)
{
    std::deque<int> queue(n, 7);
    std::string text;
    for (; !queue.empty(); queue.pop_front())
        text += std::to_string(queue.front());
    return static_cast<long>(text.size());
}
