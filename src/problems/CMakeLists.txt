refute_find(yaml-cpp)
# Its target has a namespace from version 0.8 on.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml yaml-cpp::yaml-cpp)
else()
  set(yaml yaml-cpp)
endif()

refute_find(tomlplusplus)

refute_folder(problems COLD USES catalog text_input format runner
              LIBRARIES ${yaml} tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
