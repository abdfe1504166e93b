/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tags.h"

#include <algorithm>
#include <numeric>

std::vector<int> numbered_tags(int count)
{
    std::vector<int> tags(count);
    std::iota(tags.begin(), tags.end(), 0);
    return tags;
}

std::vector<int> unique_tags(const std::vector<int> &tags)
{
    std::vector<int> seen;
    for (int tag : tags)
        if (std::find(seen.begin(), seen.end(), tag) == seen.end())
            seen.push_back(tag);
    return seen;
}
