// Opens pages in headless Chromium, and runs a script in them that reports what it sees.
#include <unistd.h>

#include <string>
#include <vector>

#include "pictures/fixture.hpp"

namespace simrun::test {
namespace {

using testing::StartsWith;

constexpr std::string_view script_helpers = R"js(
const one = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];
const click = element => element.dispatchEvent(new MouseEvent('click'));
const report = (...seen) => console.log('[[' + seen.join('|') + ']]');
)js";

class Browser : public Pictures {
protected:
    void SetUp() override {
        if (shell("command -v chromium >/dev/null") != 0) {
            GTEST_SKIP() << "chromium is not installed";
        }
    }

    std::string hostile_page(std::string_view model, std::vector<std::string> arguments = {}) {
        folder.write(hostile_name, model);
        arguments.insert(arguments.end(), {hostile_name, "--format", "html"});
        return run_program(folder.path(), arguments).out;
    }

    // The page's security policy turns any request into an error on the console, so one line there rules out both.
    std::string seen(const std::string& html, const std::string& script) {
        folder.write("m.html", html + "<script>" + std::string(script_helpers) + script + "</script>");
        shell(std::string("timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run "
                          "--disable-background-networking --disable-component-update --disable-sync "
                          "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile "
                          "--enable-logging=stderr --dump-dom ") +
              (geteuid() == 0 ? "--no-sandbox " : "") + "m.html 2>&1 >dom | grep :CONSOLE >console");
        const std::string console = folder.read("console");
        EXPECT_EQ(occurrences(console, ":CONSOLE"), 1) << console;
        const std::size_t start = console.find("[[") + 2;
        return console.substr(start, console.find("]]") - start);
    }

    const std::string hostile_name = "<script>'a\".gps";
};

TEST_F(Browser, ARunShowsTextAsTextAndSortsTables) {
    const std::string html = hostile_page(
        " GENERATE 1 ; </pre><script>console.log('run')</script><img src=\"x\">\n"
        " SAVEVALUE 1,\"<script>'b'</script>\"\n TERMINATE 1\n START 2\n");
    EXPECT_THAT(seen(html, R"js(
        click(one('.blocks th'));
        click(one('.blocks th'));
        click(one('.diagram a'));
        report(document.scripts.length, document.images.length, document.title,
               one('.savevalues td:last-child').textContent, one('.blocks td').textContent, all('.block').length,
               one(':target').textContent.trim());)js"),
                StartsWith("2|0|" + hostile_name + "|<script>'b'</script>|3|3|GENERATE 1 ; </pre><script>"));
}

TEST_F(Browser, InstancesFoldAndPartsLeadToTheirLines) {
    EXPECT_EQ(seen(page(workshop), R"js(
        const unfolded = () => all('.transition').filter(each => each.checkVisibility()).length;
        const counts = [unfolded()];
        click(all('.folding button')[1]);
        counts.push(unfolded());
        for (const box of all('.instance')) {
          click(box.parentNode);
          counts.push(unfolded());
        }
        click(one('details .transition').parentNode);
        const lost = all('a').filter(link => !one(link.getAttribute('href')));
        report(counts, one(':target').textContent.trim(), lost.length, all('.place:not(.outside)').length);)js"),
              "2,1,1,2|Work TRANSITION T In,Out,Time|0|3");
}

TEST_F(Browser, ANetShowsTextAsText) {
    const std::string html = hostile_page(R"(Stage COMPONENT In,Note
Go TRANSITION T In,,(Length(Note)),,(CountDown(1)) ; </svg><script>console.log('run')</script>
 ENDCOMPONENT
Start_Here PLACE ,,1
One INSTANCE Stage,Start_Here,"</title><img src='x'><script>"
 START 1
)",
                                          {"--plot", "Length(\"<img src='y'>\")"});
    EXPECT_EQ(seen(html, R"js(
        report(document.scripts.length, document.images.length, one('summary').firstChild.data,
               one('.transition title').textContent.includes(`"</title><img src='x'><script>"`),
               one('figcaption b').textContent);)js"),
              "2|0|ONE: Stage,Start_Here,\"</title><img src='x'><script>\" |true|Length(\"<img src='y'>\")");
}

TEST_F(Browser, AStudyShowsTextAsTextAndSortsTables) {
    const std::string measure = "(AC1+0#Length(\"<script>'a'</script><img src=x>\"))";
    const std::string html = hostile_page(errand, {"--sweep", "Walk=-20,2,10,9", "--minimize", measure});
    EXPECT_EQ(seen(html, R"js(
        click(one('.scenarios th'));
        report(document.scripts.length, document.images.length, document.title, one('#measure-1 h2').textContent,
               one('.fact b').textContent, all('.scenarios tbody td:first-child').map(cell => cell.textContent),
               all('.chart .point').length, one('.message').textContent.includes('<script>'));)js"),
              "2|0|Study of " + hostile_name + "|" + measure + "|Walk=2|-20,2,9,10|3|true");
}

// Text must lie within its drawing, clear of other text, and clear of every arrow.
TEST_F(Browser, NothingInADiagramOverlapsOrIsCutOff) {
    const std::string script = R"js(
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
        const faults = [];
        for (const svg of all('.segment svg')) {
          const frame = svg.getBoundingClientRect();
          const obstacles = [...svg.querySelectorAll('.way')].flatMap(way =>
            Array.from({length: way.getTotalLength() / 2}, (_, step) => {
              const {x, y} = way.getPointAtLength(2 * step).matrixTransform(way.getScreenCTM());
              return {left: x, right: x, top: y, bottom: y};
            }));
          for (const text of svg.querySelectorAll('text')) {
            const box = text.getBoundingClientRect();
            const within = box.left >= frame.left && box.right <= frame.right && box.top >= frame.top &&
                           box.bottom <= frame.bottom + 1;
            if (!within || obstacles.some(other => meet(box, other))) faults.push(text.textContent);
            obstacles.push(box);
          }
        }
        report(all('.segment text').length > 10, faults);)js";
    for (const std::string example : {"call-centre", "production-cell"}) {
        const std::string model = read_file(SIMRUN_SOURCE_DIR "/examples/" + example + ".gps");
        EXPECT_EQ(seen(page(model), script), "true|") << example;
    }
}

}  // namespace
}  // namespace simrun::test
