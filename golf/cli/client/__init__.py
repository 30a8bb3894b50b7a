"""The terminal client. It knows no rules: it saves each move and draws what the API answers."""
