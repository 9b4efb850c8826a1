"""From Markdown, once Jinja has run, to HTML."""
