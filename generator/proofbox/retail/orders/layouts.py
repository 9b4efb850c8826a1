"""The ways in which shops lay out their orders. A file is read by the first that it fits."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    name: str
    columns: Mapping[str, tuple[str, ...]]  # of a column's names, the first that is there is taken
    needed: tuple[str, ...]
    once_per_order: tuple[str, ...] = ()  # columns that only one line of an order need fill
    void_statuses: tuple[str, ...] = ()  # the order never was
    refunded_statuses: tuple[str, ...] = ()  # all of it came back


USUAL_COLUMNS = {
    "customer": ("Customer ID", "Customer number", "Customer no", "Customer", "Client ID", "Client",
                 "User ID", "Customer email", "Email", "Customer name"),
    "time": ("InvoiceDate", "Order date", "Timestamp", "Datetime", "Created at", "Date", "Time"),
    "amount": ("Line total", "Amount", "Sales", "Revenue", "Dollar value", "Total"),
    "quantity": ("Quantity", "Qty", "Units"),
    "price": ("UnitPrice", "Price", "Item price"),
    "invoice": ("Invoice", "InvoiceNo", "Invoice number", "Invoice ID", "Order ID", "Order number",
                "Order no", "Order", "Transaction ID"),
    "stock_code": ("StockCode", "SKU", "Product ID", "Product code", "Item ID", "Item code",
                   "Product", "Item"),
    "country": ("Country",),
}  # fmt: skip

SHOPIFY = Layout(
    "a Shopify export",
    {
        "customer": ("Email",),
        "time": ("Created at",),
        "quantity": ("Lineitem quantity",),
        "price": ("Lineitem price",),
        "invoice": ("Name",),
        "stock_code": ("Lineitem sku",),
        "country": ("Billing Country", "Shipping Country"),
        "subtotal": ("Subtotal",),
        "status": ("Financial Status",),
        "cancelled": ("Cancelled at",),
        "refund": ("Refunded Amount",),
    },
    needed=("customer", "time", "quantity", "price", "invoice"),
    once_per_order=("customer", "time", "country", "subtotal", "status", "cancelled", "refund"),
    void_statuses=("voided", "expired"),
    refunded_statuses=("refunded",),
)
UNIT_PRICES = Layout(
    "quantities and unit prices",
    {key: names for key, names in USUAL_COLUMNS.items() if key != "amount"},
    needed=("customer", "time", "quantity", "price"),
)
LINE_TOTALS = Layout(
    "line totals",
    {key: names for key, names in USUAL_COLUMNS.items() if key != "quantity"},
    needed=("customer", "time", "amount"),
)
LAYOUTS = (SHOPIFY, UNIT_PRICES, LINE_TOTALS)
