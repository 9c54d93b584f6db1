refute_find(pugixml)

refute_folder(report COLD USES engine LIBRARIES pugixml::pugixml)

# The page's scripts share one scope, in this order.
set(script "\"use strict\";\n")
foreach(name data dom lens overview board run player report)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/page/${name}.js)
  file(READ ${source} text)
  string(APPEND script "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endforeach()

# The page's content security policy lets only the script with this hash run.
string(SHA256 script_hash "${script}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/page.js "${script}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/page.js.sha256 ${script_hash})

refute_embed(refute_report page_sources page/page.html page/page.css page/board.css
             ${CMAKE_CURRENT_BINARY_DIR}/page.js ${CMAKE_CURRENT_BINARY_DIR}/page.js.sha256)
