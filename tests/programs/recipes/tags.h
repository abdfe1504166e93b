/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The library of the small project on which the manual's recipes are tried. */
#ifndef TAGS_H
#define TAGS_H

#include <vector>

std::vector<int> numbered_tags(int count);
std::vector<int> unique_tags(const std::vector<int> &tags);

#endif
