#include "output/text/text_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>
#include <string_view>
#include <utility>

#include "session/sheets.hpp"
#include "source/number.hpp"

namespace simrun::output {
namespace {

// A chain can list a million transactions, so lines reach the stream in batches of about this many bytes.
constexpr std::size_t batch_size = 65536;

constexpr int percent_decimals = 2;

// A string may have come from a data file, and must neither break its row nor control the terminal.
std::string on_one_line(std::string_view text) {
    std::string shown;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        if (code < ' ' || code == 0x7F) {
            shown += fmt::format("\\x{:02X}", code);
        } else {
            shown += byte;
        }
    }
    return shown;
}

bool is_zero(const Datum& datum) {
    const double* number = std::get_if<double>(&datum);
    return number != nullptr && *number == 0;
}

// Only parameters 1 to 3 can share their transaction's line, and only when they go by number.
bool shares_line(const ParameterRow& parameter) {
    return parameter.name.empty() && parameter.number >= 1 && parameter.number <= 3;
}

// The indices, such as (2,3), of the cell at `offset`.
std::string cell_indices(const MatrixRow& matrix, std::size_t offset) {
    std::vector<std::size_t> indices(matrix.sizes.size());
    for (std::size_t dimension = indices.size(); dimension-- > 0;) {
        const auto size = static_cast<std::size_t>(matrix.sizes[dimension]);
        indices[dimension] = offset % size + 1;
        offset /= size;
    }
    return fmt::format("({})", fmt::join(indices, ","));
}

// The widths are GPSS World's. As there, a value that is too wide pushes the rest of its line to the right.
class ReportWriter {
public:
    ReportWriter(std::ostream& out, const ReportStyle& style) : out_(out), style_(style) {}

    void title(const ReportHeading& heading) {
        line("\n\n              simrun Simulation Report - {}.1.{}", on_one_line(heading.model_name),
             heading.report_number);
        line("\n\n                   {}  \n", heading.date);
    }

    void clock(const Result& result) {
        line("           START TIME           END TIME  BLOCKS  FACILITIES  STORAGES");
        line("{:>21} {:>18} {:5} {:8} {:10}\n", real(result.start_time), real(result.end_time), result.blocks.size(),
             result.facilities.size(), result.storages.size());
    }

    template <typename Row>
    void section(Section section, const std::vector<Row>& rows, std::string_view header) {
        if (rows.empty() || !style_.sections.contains(section)) {
            return;
        }
        line("\n{}", header);
        for (const Row& row : rows) {
            write(row);
        }
        line("");
    }

    // A section that GPSS World lacks. Its first column grows to hold the longest name. A width of 0 pads nothing.
    void sheet(const Sheet& sheet, const std::vector<int>& widths) {
        if (sheet.rows.empty() || !style_.sections.contains(sheet.section)) {
            return;
        }
        std::ptrdiff_t name_width = 17;
        for (const std::vector<Datum>& row : sheet.rows) {
            const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80; };
            name_width = std::max(name_width, std::ranges::count_if(std::get<std::string>(row[0]), starts_character));
        }
        append("\n{:{}}", sheet.columns[0].heading, name_width + 1);
        for (std::size_t i = 1; i < sheet.columns.size(); ++i) {
            append(" {:>{}}", sheet.columns[i].heading, widths[i - 1]);
        }
        for (const std::vector<Datum>& row : sheet.rows) {
            append("\n {:{}}", std::get<std::string>(row[0]), name_width);
            for (std::size_t i = 1; i < row.size(); ++i) {
                append(" {:>{}}", cell(row[i], sheet.columns[i].type), widths[i - 1]);
            }
        }
        line("\n");
    }

    // Only the capacity of a place can be absent.
    [[nodiscard]] std::string cell(const Datum& datum, Column::Type type) const {
        if (const double* number = std::get_if<double>(&datum)) {
            return type == Column::Type::real ? fixed(*number, style_.decimals) : fmt::format("{:.0f}", *number);
        }
        return std::holds_alternative<std::string>(datum) ? std::get<std::string>(datum) : "ALL";
    }

    void flush() {
        out_.write(batch_.data(), static_cast<std::streamsize>(batch_.size()));
        batch_.clear();
    }

private:
    void write(const NameRow& row) {
        const bool unspecified = std::holds_alternative<std::monostate>(row.value);
        line("          {:24} {:>{}}", row.name, datum(row.value), unspecified ? 14 : 12);
    }

    void write(const BlockRow& row) {
        line("{:16} {:4}    {:12} {:9} {:13} {:7}", row.label, row.location, row.type, row.entries, row.current,
             row.retry);
    }

    void write(const FacilityRow& row) {
        line(" {:16} {:5} {:>8} {:>11} {:2d} {:8} {:4} {:4} {:5} {:6}", row.name, row.entries, real(row.utilisation),
             real(row.average_time), row.available, row.owner, row.pending, row.interrupted, row.retry, row.delay);
    }

    void write(const QueueRow& row) {
        line(" {:16} {:4} {:4} {:6} {:6} {:>9} {:>10} {:>10} {:3}", row.name, row.maximum, row.content, row.entries,
             row.zero_entries, real(row.average_content), real(row.average_time), real(row.average_nonzero_time),
             row.retry);
    }

    void write(const StorageRow& row) {
        line(" {:16} {:4} {:4} {:3} {:5} {:8} {:3d} {:>8} {:>6} {:4} {:4}", row.name, row.capacity, row.remaining,
             row.minimum, row.maximum, row.entries, row.available, real(row.average_content), real(row.utilisation),
             row.retry, row.delay);
    }

    void write(const TableRow& row) {
        line(" {:14} {:>8} {:>8} {:27}", row.name, real(row.mean), real(row.deviation), row.retry);
        for (const ClassRow& frequency_class : row.classes) {
            write(frequency_class);
        }
    }

    void write(const ClassRow& row) {
        line("{:>40}  - {:>12}       {:7} {:>8}", row.above ? real(*row.above) : "_",
             row.up_to ? real(*row.up_to) : " _          ", row.frequency,
             fixed(row.cumulative_percent, percent_decimals));
    }

    void write(const UserChainRow& row) {
        line(" {:16} {:5} {:4} {:>10} {:8} {:5} {:>12}", row.name, row.size, row.retry, real(row.average_content),
             row.entries, row.maximum, real(row.average_time));
    }

    void write(const GroupRow& row) { line(" {:16} {:8} {:9}", row.name, row.size, row.retry); }

    void write(const SwitchRow& row) { line(" {:20} {:5d} {:9}", row.name, row.set, row.retry); }

    // A savevalue of zero has no decimals, though a parameter of zero has.
    void write(const SavevalueRow& row) {
        line(" {:16} {:9} {:>14}{:28}", row.name, row.retry, is_zero(row.value) ? "0" : datum(row.value), "");
    }

    void write(const MatrixRow& row) {
        line(" {:16} {:9}", row.name, row.retry);
        for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
            if (!is_zero(row.cells[cell])) {
                line("{:33}{:14} {:>13}", "", cell_indices(row, cell), datum(row.cells[cell]));
            } else if (cell == 0 || !is_zero(row.cells[cell - 1])) {
                line("{:33}Intermediate Values are Zero.", "");
            }
        }
    }

    void write(const TransactionRow& row) {
        append("{:6} {:4} {:>15}   {:4} {:6} {:6}", row.number, row.priority, real(row.time), row.assembly_set,
               row.current_block, row.next_block);
        auto parameter = row.parameters.begin();
        if (parameter != row.parameters.end() && shares_line(*parameter)) {
            append("{:8} {:>14}", parameter->number, datum(parameter->value));
            ++parameter;
        }
        line("");
        for (; parameter != row.parameters.end(); ++parameter) {
            write(*parameter);
        }
    }

    // GPSS World puts no space of its own between a name and a number. Words get one, or they would read as one name.
    void write(const ParameterRow& row) {
        if (row.name.empty()) {
            line("{:56} {:>14}", row.number, datum(row.value));
        } else if (std::holds_alternative<double>(row.value)) {
            line("{:52}{:10}{:>10}", "", row.name, datum(row.value));
        } else {
            line("{:52}{:10} {:>9}", "", row.name, datum(row.value));
        }
    }

    [[nodiscard]] std::string real(double value) const { return fixed(value, style_.decimals); }

    [[nodiscard]] std::string datum(const Datum& value) const {
        if (const double* number = std::get_if<double>(&value)) {
            return real(*number);
        }
        if (const std::string* text = std::get_if<std::string>(&value)) {
            return text->empty() ? "\"\"" : on_one_line(*text);
        }
        return "UNSPECIFIED";
    }

    template <typename... Values>
    void append(fmt::format_string<Values...> format, Values&&... values) {
        fmt::format_to(fmt::appender(batch_), format, std::forward<Values>(values)...);
    }

    template <typename... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        append(format, std::forward<Values>(values)...);
        batch_.push_back('\n');
        if (batch_.size() >= batch_size) {
            flush();
        }
    }

    std::ostream& out_;
    const ReportStyle& style_;
    fmt::memory_buffer batch_;
};

}  // namespace

void write_text_report(std::ostream& out, const Result& result, const ReportHeading& heading,
                       const ReportStyle& style) {
    ReportWriter report(out, style);
    report.title(heading);
    report.clock(result);
    report.section(Section::names, result.names, "              NAME                       VALUE  ");
    report.section(Section::blocks, result.blocks,
                   " LABEL              LOC  BLOCK TYPE     ENTRY COUNT CURRENT COUNT RETRY");
    report.section(Section::facilities, result.facilities,
                   "FACILITY         ENTRIES  UTIL.   AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY");
    report.section(Section::queues, result.queues,
                   "QUEUE              MAX CONT. ENTRY ENTRY(0) AVE.CONT. AVE.TIME   AVE.(-0) RETRY");
    report.section(Section::storages, result.storages,
                   "STORAGE            CAP. REM. MIN. MAX.  ENTRIES AVL.  AVE.C. UTIL. RETRY DELAY");
    report.section(Section::tables, result.tables,
                   "TABLE              MEAN    STD.DEV.       RANGE           RETRY FREQUENCY CUM.%");
    report.section(Section::user_chains, result.user_chains,
                   "USER CHAIN         SIZE RETRY  AVE.CONT   ENTRIES  MAX     AVE.TIME");
    report.section(Section::transaction_groups, result.transaction_groups, "XACT GROUP         GROUP SIZE   RETRY");
    report.section(Section::numeric_groups, result.numeric_groups, "NUMERIC GROUP      GROUP SIZE   RETRY");
    report.section(Section::switches, result.switches, "LOGICSWITCH             VALUE     RETRY");
    report.section(Section::savevalues, result.savevalues, "SAVEVALUE               RETRY       VALUE");
    report.section(Section::matrices, result.matrices, "MATRIX                  RETRY    INDICES        NUMERIC VALUE");
    report.sheet(places_sheet(result), {5, 5, 5, 8, 10, 10, 5, 5});
    report.sheet(transitions_sheet(result), {4, 8, 8, 6, 6, 10, 4, 5});
    report.sheet(events_sheet(result), {9, 9, 9, 7});
    report.sheet(deadlocks_sheet(result), {5, 0});
    report.sheet(clock_sheet(result), {10, 14, 14, 10, 10});
    report.section(Section::current_chain, result.current_chain,
                   "CEC XN   PRI          M1      ASSEM  CURRENT  NEXT  PARAMETER    VALUE");
    report.section(Section::future_chain, result.future_chain,
                   "FEC XN   PRI         BDT      ASSEM  CURRENT  NEXT  PARAMETER    VALUE");
    report.flush();
}

}  // namespace simrun::output
