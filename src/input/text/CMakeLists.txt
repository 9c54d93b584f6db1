refute_folder(text_input COLD USES input)
