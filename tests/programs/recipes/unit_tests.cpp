/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tags.h"

#include <gtest/gtest.h>

TEST(Tags, Many)
{
    EXPECT_EQ(numbered_tags(30000000).back(), 29999999);
}

TEST(Tags, Unique)
{
    EXPECT_EQ(unique_tags(numbered_tags(1100)).size(), 1100U);
}
