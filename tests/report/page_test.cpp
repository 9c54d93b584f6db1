// What can be told from the page's bytes. scripts/test-page tries it in a browser.

#include "report/views.h"

#include <gmock/gmock.h>

#include "base/random.h"
#include "tests/report/samples.h"

namespace refute {
namespace {

using samples::ball_failure;
using samples::ball_game;
using samples::repeated;
using testing::HasSubstr;
using testing::Not;

TEST(LayerEncoder, WritesOnlyWhatChanged) {
  LayerEncoder encoder(LayerEncoder::Base::previous_layer);
  EXPECT_EQ(encoder.encode(".........."), "0 ..........");
  EXPECT_EQ(encoder.encode(".R.R.....I"), "1 R.R 5 I");
  EXPECT_EQ(encoder.encode(".........."), "=0");
  EXPECT_EQ(encoder.encode("__x"), "2 x") << "a layer of another size starts from blanks";
}

TEST(LayerEncoder, CanStartEachLayerFromBlanks) {
  LayerEncoder encoder(LayerEncoder::Base::blank_layer);
  EXPECT_EQ(encoder.encode("_1______"), "1 1");
  EXPECT_EQ(encoder.encode("_______2"), "7 2");
  EXPECT_EQ(encoder.encode("________"), "");
}

TEST(Page, RefersToNothingOutsideItself) {
  std::string page = render_trace_page("1 Balls", "2\n", ball_game());
  EXPECT_THAT(page, HasSubstr("default-src 'none'"));
  constexpr std::string_view svg_namespace = "http://www.w3.org/2000/svg";  // Never fetched.
  page.erase(page.find(svg_namespace), svg_namespace.size());
  for (const char* reference : {"http:", "https:", "src=", "href=", "url(", "@import"}) {
    EXPECT_EQ(page.find(reference), std::string::npos) << reference;
  }
}

TEST(Page, KeepsEveryTextOutOfItsMarkup) {
  const std::string text = std::string("</script><!--<b>{data}\xff") + '\0';
  const refute::Run run{.verdict = Verdict::wrong_answer,
                        .input = text,
                        .expected = text,
                        .actual = text + text,
                        .detail = text,
                        .errors = text};
  Trace trace = ball_game();
  trace.frames[0].title = trace.symbols[0].meaning = trace.answer = text;
  const Failure failure{{text, text, text, false, {text, text}},
                        text,
                        {},
                        run,
                        Legality::unchecked_edit,
                        text,
                        text,
                        false,
                        false,
                        Diagnosis{text, text, text, text},
                        text,
                        {text},
                        text,
                        text};
  for (const std::string& page :
       {render_report_page(failure, &trace), render_trace_page(text, text, trace)}) {
    EXPECT_THAT(page, HasSubstr(R"(\u003c/script>\u003c!--\u003cb>{data}\\xff\\x00)"));
    EXPECT_THAT(page, Not(HasSubstr("<!--")));
    EXPECT_EQ(page, printable_lines(page));
  }
}

TEST(Page, StaysSmallUnderEndlessOutput) {
  Failure failure = ball_failure();
  for (const std::string& flood : {repeated("x\n", 1'000'000), std::string(2'000'000, '\x01'),
                                   repeated(repeated("<", 500) + '\n', 4000)}) {
    failure.shrunk.actual = failure.shrunk.errors = failure.shrunk.input = failure.shrunk.detail =
        flood;
    EXPECT_LT(render_report_page(failure, nullptr).size(), 2'000'000);
  }
}

TEST(Page, GrowsWithWhatChangesAndNotWithTheBoard) {
  Trace trace = samples::empty_game();
  Random random(2);
  Board board(100, 100, '.');
  for (int step = 0; step < 300; ++step) {
    for (int ball = 0; ball < 20; ++ball) {
      board[board.point_at(random.below(board.area()))] = 'o';
    }
    trace.frames.push_back({step, "A step", "Balls appear.", board});
  }
  EXPECT_LT(render_trace_page("1 Balls", "", trace).size(), 200'000) << "of 3,000,000 cells";
}

}  // namespace
}  // namespace refute
