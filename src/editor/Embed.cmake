# Writes page.c, which holds the built files in the folder PAGE.
function(append_bytes name file)
  file(READ "${file}" digits HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${digits}")
  file(APPEND page.c "const unsigned char ${name}[] = {\n${bytes}};\nconst size_t ${name}_size = sizeof ${name};\n")
endfunction()

file(WRITE page.c "#include \"editor/page.h\"\n")
append_bytes(sn_editor_script "${PAGE}/editor.js")
append_bytes(sn_editor_style "${PAGE}/editor.css")
