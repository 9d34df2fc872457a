// What Tab does to a line that is being typed.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "namespaces.hpp"

namespace simrun::apps {

// The words that Tab may complete, given the text before the word.
using WordsAfter = std::function<std::vector<std::string>(const std::string& before)>;

// Both are empty if no word fits.
struct TabCompletion {
    std::string addition;  // as much as all the fitting words share
    std::string choices;   // those words, if they share nothing new
};

// `before` is the line up to the cursor.
TabCompletion complete_word(std::string before, const WordsAfter& words);

}  // namespace simrun::apps
