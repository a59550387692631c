"""The rules that stand beside the bridge: status, penalties, company law and VAT."""
