#include "apps/platform/file_kinds.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "source/files.hpp"
#include "source/rtf.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

constexpr std::string_view model_endings = " .GPS .GPSS .SIM ";
constexpr std::string_view report_endings = " .GPR ";
// What a system runs at a click or loads as code, and the scripts of common interpreters.
constexpr std::string_view program_endings =
    " .EXE .COM .SCR .PIF .MSI .MSP .MSC .CPL .DLL .SO .DYLIB .JAR .APPIMAGE .LNK .URL .SCF .REG .INF .DESKTOP .SERVICE"
    " .BAT .CMD .PS1 .PSM1 .PSD1 .VBS .VBE .JS .JSE .MJS .WSF .WSH .HTA .AHK .COMMAND .TOOL .APPLESCRIPT .SCPT"
    " .SH .BASH .ZSH .KSH .CSH .FISH .PY .PYW .PYC .PTH .IPYNB .PL .PM .RB .PHP .LUA .TCL .AWK .R .M .JL .MK .CMAKE ";
constexpr std::string_view program_names = " MAKEFILE GNUMAKEFILE CMAKELISTS.TXT ";
constexpr std::string_view data_endings = " .TXT .LOG .CSV .TSV .DAT .DATA .RST .RES .OUT .PRN .TAB ";
// What a line of a shell script with no #! is likely to start with.
constexpr std::string_view shell_commands =
    " . AWK BASH CAT CD CHMOD CP CURL ECHO ENV EVAL EXEC EXPORT FI GIT GREP LS MAKE MKDIR MPIRUN MV PERL PRINTF"
    " PYTHON PYTHON3 RM SED SH SIMRUN SOURCE SSH SUDO TAR TOUCH WGET ";

bool is_listed_in(std::string_view list, std::string_view word) {
    return list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

bool has_part(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// Enough to find ASCII words in any encoding: without the NULs of UTF-16, a byte order mark and leading spaces.
std::string roughly_decoded(std::string_view bytes) {
    std::string text(bytes.substr(std::min(bytes.find_first_not_of("\xEF\xBB\xBF\xFE\xFF \t\r\n"), bytes.size())));
    if (has_part(bytes, {"\0", 1})) {
        std::erase(text, '\0');
    }
    return text;
}

bool is_rich_text(std::string_view bytes) {
    try {
        return find_rtf(bytes).has_value();
    } catch (const FileError&) {
        return true;  // a damaged container
    }
}

// A test checks these marks against all that simrun writes.
bool is_report_text(std::string_view text) {
    const std::string_view head = text.substr(0, 1024);
    const std::string_view first_line = head.substr(0, head.find_first_of("\r\n"));
    const auto starts = {"simrun-journal ", "; simrun-record ", R"({"type":"start","time":)", "digraph model {",
                         "<svg xmlns='http://www.w3.org/2000/svg' class='diagram'"};
    const auto in_first_line = {R"("format":"simrun-trace")", "report,section,name,item,", "measure,n,mean,",
                                "replication,outcome,measure,"};
    // A model may print any number of lines before these.
    const auto anywhere = {"Simulation Report - ", "END TIME  BLOCKS  FACILITIES", "XACT  BLOCK   LINE  STATEMENT",
                           "PHASE   CURRENT EVENTS"};
    return std::ranges::any_of(starts, [&](const char* mark) { return head.starts_with(mark); }) ||
           std::ranges::any_of(in_first_line, [&](const char* mark) { return has_part(first_line, mark); }) ||
           std::ranges::any_of(anywhere, [&](const char* mark) { return has_part(text, mark); }) ||
           has_part(head, R"("schema": "simrun-)") || (head.starts_with("Study of ") && has_part(head, " seed ")) ||
           (head.starts_with("<!DOCTYPE html>") && has_part(head, "content=\"default-src 'none'; style-src"));
}

// This runs at every save of a log, so nothing here allocates.
template <class Test>
std::string_view take_until(std::string_view& text, Test is_end) {
    std::size_t size = 0;
    for (const char* bytes = text.data(); size < text.size() && !is_end(bytes[size]);) {
        ++size;
    }
    const std::string_view taken = text.substr(0, size);
    text.remove_prefix(size);
    return taken;
}

std::string_view take_word(std::string_view& line) {
    take_until(line, [](char byte) { return byte != ' ' && byte != '\t'; });
    return take_until(line, [](char byte) { return byte == ' ' || byte == '\t' || byte == ';'; });
}

// Any model or script shows itself in its first 256 KiB.
template <class Read>
void for_first_lines(std::string_view text, Read read) {
    for (text = text.substr(0, std::size_t{256} * 1024); !text.empty(); text.remove_prefix(text.empty() ? 0 : 1)) {
        read(take_until(text, [](char byte) { return byte == '\r' || byte == '\n'; }));
    }
}

bool is_made_of(std::string_view word, std::string_view bytes) {
    return !word.empty() && word.find_first_not_of(bytes) == std::string_view::npos;
}

bool is_whole_number(std::string_view word) {
    return is_made_of(word, "0123456789");
}

bool is_name(std::string_view word) {
    return !word.empty() && std::ranges::all_of(word, [](unsigned char byte) {
        return byte >= 0x80 || is_letter(byte) || (byte >= '0' && byte <= '9') || byte == '_';
    });
}

// The verbs of a text, as far as they tell a model from a log. Many verbs are everyday words in a log, such as "Start
// 5" or "Depart 7", so most count only together with others.
class VerbsSeen {
public:
    explicit VerbsSeen(std::string_view text) {
        for_first_lines(text, [this](std::string_view line) { read_line(line); });
    }

    [[nodiscard]] bool make_a_model() const {
        const bool has_blocks = (has("GENERATE") && (has("TERMINATE") || has("ADVANCE") || has("START"))) ||
                                (has("SEIZE") && has("ADVANCE") && has("RELEASE"));
        const bool is_log = like_a_log_ > 0 && like_a_log_ >= like_a_model_;
        return has_definition_ || (has_blocks && !is_log) || (has("PLACE") && has("TRANSITION"));
    }

    [[nodiscard]] bool make_commands() const {
        return has("INCLUDE") || has("CONDUCT") ||
               (has("START") && (has("RMULT") || has("CLEAR") || has("RESET") || has("INITIAL")));
    }

private:
    static constexpr auto verbs = std::to_array<std::string_view>(
        {"ADVANCE",   "BVARIABLE", "CLEAR",   "CONDUCT", "EQU",       "EVENT",     "EXPERIMENT", "FUNCTION",
         "FVARIABLE", "GENERATE",  "INCLUDE", "INITIAL", "PLACE",     "PROCEDURE", "QTABLE",     "RELEASE",
         "RESET",     "RMULT",     "SEIZE",   "START",   "TERMINATE", "TRANSITION"});

    // The size of `verbs` for any other word.
    static std::size_t place_of(std::string_view word) {
        const auto is_same = [](char byte, char capital) { return (byte & ~0x20) == capital; };
        return std::ranges::find_if(verbs,
                                    [&](std::string_view verb) { return std::ranges::equal(word, verb, is_same); }) -
               verbs.begin();
    }

    [[nodiscard]] bool has(std::string_view verb) const { return seen_.at(place_of(verb)); }

    void read_line(std::string_view line) {
        std::string_view word = take_word(line);
        // A line number may come first, and then a label.
        if (is_whole_number(word)) {
            word = take_word(line);
        }
        const std::string_view second = take_word(line);
        if (const std::size_t place = place_of(word); place < verbs.size()) {
            note(place, second, line, false);
        }
        if (const std::size_t place = place_of(second); place < verbs.size() && is_name(word)) {
            const std::string_view third = take_word(line);
            note(place, third, line, true);
        }
    }

    void note(std::size_t place, std::string_view operands, std::string_view rest, bool has_label) {
        const std::string_view verb = verbs.at(place);
        if (!operands.empty() && (operands[0] == '=' || operands[0] == ':')) {
            return;
        }
        has_definition_ |= is_definition(verb, operands, has_label);
        seen_.at(place) |= fits(verb, operands, rest);
        // A model's TERMINATE counts 0 or 1, and its facilities have whole numbers. A log puts times there.
        const bool is_number = is_made_of(operands, "0123456789.");
        if (verb == "TERMINATE") {
            ++(is_number && operands != "0" && operands != "1" ? like_a_log_ : like_a_model_);
        } else if (is_number && (verb == "START" || verb == "SEIZE") && !is_whole_number(operands)) {
            ++like_a_log_;
        } else if (verb == "START" && !operands.empty()) {
            like_a_model_ += 2;
        }
    }

    static bool is_definition(std::string_view verb, std::string_view operands, bool has_label) {
        if (!has_label) {
            return (verb == "PROCEDURE" || verb == "EXPERIMENT") && has_part(operands, "(");
        }
        if (verb == "EVENT") {
            return operands.starts_with('(') && has_part(operands.substr(1), "(");
        }
        if (verb == "FUNCTION") {
            return std::ranges::any_of(std::array{",C", ",c", ",D", ",d"},
                                       [&](const char* type) { return has_part(operands, type); });
        }
        return !operands.empty() && (verb == "EQU" || verb == "FVARIABLE" || verb == "BVARIABLE" || verb == "QTABLE");
    }

    static bool fits(std::string_view verb, std::string_view operands, std::string_view rest) {
        if (verb == "INCLUDE") {
            return operands.starts_with('"');
        }
        if (verb == "CONDUCT") {
            return has_part(operands, "(") || take_word(rest).starts_with('(');
        }
        if (verb == "CLEAR" || verb == "RESET") {
            return operands.empty() || is_made_of(operands, "ONFonf");
        }
        if (verb == "INITIAL") {
            return has_part(operands, ",");
        }
        return !operands.empty() || verb == "TERMINATE" || verb == "PLACE";
    }

    std::array<bool, verbs.size()> seen_{};
    bool has_definition_ = false;  // one that no log would hold
    int like_a_model_ = 0;
    int like_a_log_ = 0;
};

bool is_script_text(std::string_view text) {
    const std::string head = to_upper(text.substr(0, 16));
    return head.starts_with("#!") || head.starts_with("@ECHO ") || head.starts_with("[DESKTOP ENTRY]");
}

}  // namespace

std::optional<std::string_view> guarded_kind_of_name(const std::filesystem::path& path) {
    std::string name = to_upper(path.filename().string());
    // Windows drops points and spaces from the end of a name.
    name.erase(name.find_last_not_of(". ") + 1);
    const std::string ending = name.substr(std::min(name.rfind('.'), name.size()));
    if (is_listed_in(model_endings, ending)) {
        return a_model;
    }
    if (is_listed_in(report_endings, ending)) {
        return a_report;
    }
    const bool is_program = is_listed_in(program_endings, ending) || is_listed_in(program_names, name);
    return is_program ? std::optional(a_program) : std::nullopt;
}

std::optional<std::string_view> guarded_kind_of_bytes(std::string_view bytes) {
    const std::string text = roughly_decoded(bytes);
    if (is_rich_text(bytes) || is_rich_text(text)) {
        return "a GPSS World file or an RTF document";
    }
    if (is_script_text(text)) {
        return a_program;
    }
    if (is_report_text(text)) {
        return a_report;
    }
    return VerbsSeen(text).make_a_model() ? std::optional(a_model) : std::nullopt;
}

bool is_command_file(std::string_view bytes) {
    return VerbsSeen(roughly_decoded(bytes)).make_commands();
}

bool is_plain_data(const std::filesystem::path& path, std::string_view bytes) {
    // Such a mark is on for everyone, unlike one of chmod u+x.
    std::error_code unknown;
    const std::filesystem::perms marks = std::filesystem::status(path, unknown).permissions();
    bool is_data = (marks & std::filesystem::perms::others_exec) != std::filesystem::perms::none &&
                   is_listed_in(data_endings, to_upper(path.extension().string())) && !bytes.starts_with("\177ELF");
    for_first_lines(is_data ? bytes : "", [&](std::string_view line) {
        const std::string_view word = take_word(line);
        if (word.starts_with("./") || word.starts_with('/') || is_listed_in(shell_commands, to_upper(word))) {
            // A shell's commands are in small letters, and "Source 5" is a log's.
            is_data = is_data && word.front() >= 'A' && word.front() <= 'Z';
        }
    });
    return is_data;
}

}  // namespace simrun::apps
