simrun_room(source source)
simrun_room(syntax syntax source)
simrun_room(report report)
