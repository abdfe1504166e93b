/* SPDX-License-Identifier: GPL-2.0-or-later */
// Fills a map with as many words as its argument says, sorts them, and prints a checksum.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

int main(int argc, char **argv)
{
    const long count = argc > 1 ? std::stol(argv[1]) : 1000;
    std::map<std::string, long> ordered;
    std::unordered_map<long, long> hashed;
    unsigned long state = 1;
    for (long i = 0; i < count; i++) {
        state = state * 6364136223846793005UL + 1442695040888963407UL;
        ordered["word" + std::to_string(state >> 44)] += i;
        hashed[static_cast<long>(state >> 46)]++;
    }
    std::vector<std::pair<long, std::string>> rows;
    rows.reserve(ordered.size());
    for (const auto &[word, sum] : ordered)
        rows.emplace_back(sum % 1000, word);
    std::sort(rows.begin(), rows.end());
    std::cout << rows.size() << ' ' << hashed.size() << ' ' << rows[rows.size() / 2].second << '\n';
}
