"""Works out formatting and automatic numbers from styles and lists."""
