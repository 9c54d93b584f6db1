#include "catalog/catalog.h"

#include "catalog/bind.h"
#include "core/names.h"
#include "generators/arduino.h"
#include "generators/bomberman.h"
#include "generators/shark.h"
#include "mistakes/arduino.h"
#include "mistakes/bomberman.h"
#include "mistakes/shark.h"
#include "reference/arduino.h"
#include "reference/bomberman.h"
#include "reference/shark.h"
#include "solutions/arduino.h"
#include "solutions/bomberman.h"
#include "solutions/shark.h"

namespace refute {
namespace {

Model arduino_model() {
  using namespace arduino;
  return bind<Format>({reference_answer, reference_trace, one_turn_later, solve, generators(),
                       planted_mistakes(),
                       [](Scanner& scanner) { return Format::parse(scanner, player_loses); }});
}

template <Problem Format>
Model bomberman_model(const Bounds& seconds) {
  using namespace bomberman;
  return bind<Format>({reference_answer, reference_trace, one_turn_later, solve,
                       generators(seconds), planted_mistakes(seconds)});
}

Model shark_model() {
  using namespace shark;
  return bind<Format>(
      {reference_answer, reference_trace, one_turn_later, solve, generators(), planted_mistakes()});
}

}  // namespace

const std::vector<Model>& catalog() {
  static const std::vector<Model> models{
      arduino_model(),
      bomberman_model<bomberman::ShortFormat>(bomberman::short_game),
      bomberman_model<bomberman::LongFormat>(bomberman::long_game),
      shark_model(),
  };
  return models;
}

const Model* find_model(std::string_view name) {
  for (const Model& model : catalog()) {
    if (name == model.info.number || name == model.info.name) {
      return &model;
    }
  }
  return nullptr;
}

const Model& model_named(std::string_view name) {
  if (const Model* model = find_model(name)) {
    return *model;
  }
  std::vector<std::string_view> known;
  for (const Model& model : catalog()) {
    known.insert(known.end(), {model.info.number, model.info.name});
  }
  throw unknown_name("problem", name, known);
}

}  // namespace refute
