find_package(nlohmann_json REQUIRED)

refute_folder(views USES core LIBRARIES nlohmann_json::nlohmann_json)

# The page's scripts share one scope, in this order.
set(script "\"use strict\";\n")
foreach(name data dom lens overview board trial player report)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/page/${name}.js)
  file(READ ${source} text)
  string(APPEND script "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endforeach()

# The page's content security policy lets only the script with this hash run.
string(SHA256 script_hash "${script}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/page.js "${script}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/page.js.sha256 ${script_hash})

refute_embed(refute_views page_sources page/page.html page/page.css page/board.css
             ${CMAKE_CURRENT_BINARY_DIR}/page.js ${CMAKE_CURRENT_BINARY_DIR}/page.js.sha256)
