// A journal's record can be whole, and still not be one of this study's.
#include <fmt/core.h>

#include "studies/study_test.hpp"
#include "study/checksum.hpp"
#include "study/study_error.hpp"
#include "study/task.hpp"

namespace simrun::test {
namespace {

TEST_F(Studies, ARecordOfTheWrongShapeIsRefused) {
    const Words study{"--replications", "2", "--journal", "journal"};
    const std::vector<std::pair<Words, std::string>> cases{
        {{"--measure", "AC1"}, "[[],[],[],[],{}]"},
        {{}, R"([[1],["a","b"],[],[],{}])"},
        {{"--warmup", "auto"}, "[[1],[],[],[],{}]"},
        {{"--warmup", "auto"}, "[[null,1],[],[],[],{}]"},
    };
    for (const auto& [options, record] : cases) {
        folder.write("journal", "");
        ASSERT_EQ(run(mm1, study + options).status, 0);
        const std::string journal = folder.read("journal");
        const std::string heading = journal.substr(0, journal.find('\n'));
        folder.write("journal", fmt::format("{}\n{:016x} {}\n", heading, checksum(record), record));
        expect_refusal(mm1, study + options, "does not fit this study");
    }
}

TEST(JournalRecord, RefusesAChecksumThatIsNoWholeNumber) {
    EXPECT_EQ(decode_result(R"([[],[],[],[],{"data.txt":7}])").inputs.at("data.txt"), 7);
    EXPECT_THROW(decode_result(R"([[],[],[],[],{"data.txt":33333333333333333330}])"), StudyError);
}

}  // namespace
}  // namespace simrun::test
