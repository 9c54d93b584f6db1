#pragma once

// What each part of a layout costs. The search takes the cheapest layout that reads the samples, so
// a part costs more the rarer it is in problems, and the more easily it fits by chance.

namespace refute::format::costs {

// Lines.
inline constexpr int plain_line = 20;
inline constexpr int word_of_line = 5;
inline constexpr int further_word_of_row = 6;  // Past the second, in a repeated line.
inline constexpr int array_line = 26;
inline constexpr int fixed_array = 58;
inline constexpr int size_before_array = 9;
inline constexpr int word_before_array = 20;
inline constexpr int matrix_row = 23;
inline constexpr int matrix_reuse_discount = 5;  // Square matrices are common.
inline constexpr int doubtful_matrix = 12;
inline constexpr int alternatives = 36;
inline constexpr int word_of_alternative = 2;
inline constexpr int triangle_row = 40;
inline constexpr int ragged_line = 80;
inline constexpr int prose = 33;
inline constexpr int free_text = 55;

// Sizes, beyond a plain number that counts nothing else.
inline constexpr int reused_size = 6;
inline constexpr int loop_count_as_size = 50;
inline constexpr int size_minus_one =
    14;  // A little more unless it is the first number, as a tree's.
inline constexpr int size_plus_one = 40;
inline constexpr int doubled_size = 36;
inline constexpr int tripled_size = 50;
inline constexpr int sum_of_sizes = 25;
inline constexpr int product_of_sizes = 44;

// Repeats of one line.
inline constexpr int repeat = 8;
inline constexpr int fixed_repeat = 60;
inline constexpr int edge_count_discount = 2;

// Repeats of several blocks: where the input starts with the loop or its count, and elsewhere.
inline constexpr int counted_loop = 12;
inline constexpr int late_counted_loop = 30;
inline constexpr int sentinel_loop = 14;
inline constexpr int late_sentinel_loop = 40;
inline constexpr int endless_loop = 95;
inline constexpr int late_endless_loop = 130;

// Signs that a layout has misread the samples.
inline constexpr int idle_first_number = 25;
inline constexpr int numbers_among_words = 45;
inline constexpr int lengths_among_texts = 55;
inline constexpr int hidden_types = 45;
inline constexpr int stray_type = 30;

}  // namespace refute::format::costs
