"""The rules that take book profit to taxable income."""
