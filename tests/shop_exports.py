"""The lines of `make_shop`, laid out as well-known order files are."""

import numpy as np
import pandas as pd


def _purchases(lines):
    lines = lines[lines["Quantity"] > 0].reset_index(drop=True)
    return lines.assign(Total=(lines["Quantity"] * lines["Price"]).round(2))


def _american(times):
    return times.map(lambda time: f"{time.month}/{time.day}/{time.year}")


def superstore(lines):
    """Line totals, bare dates, and order numbers that mostly start with C."""
    lines = _purchases(lines)
    return pd.DataFrame(
        {
            "Row ID": lines.index + 1,
            "Order ID": lines["Invoice"].map(lambda n: f"{'CA' if int(n) % 6 else 'US'}-{n}"),
            "Order Date": _american(lines["InvoiceDate"]),
            "Ship Date": _american(lines["InvoiceDate"] + pd.Timedelta(days=4)),
            "Customer ID": "AB-" + lines["Customer ID"].astype(str),
            "Customer Name": "Zoë Müller",
            "Country": "United States",
            "Product ID": lines["StockCode"],
            "Product Name": 'Binder, 2" – “clear”',
            "Sales": lines["Total"],
            "Quantity": lines["Quantity"],
            "Discount": 0.2,
        }
    )


def sales_sample(lines):
    """Names in place of ids, and a unit price that is capped where the line total is not."""
    lines = _purchases(lines)
    return pd.DataFrame(
        {
            "ORDERNUMBER": lines["Invoice"],
            "QUANTITYORDERED": lines["Quantity"],
            "PRICEEACH": lines["Price"].clip(upper=10),
            "SALES": lines["Total"],
            "ORDERDATE": _american(lines["InvoiceDate"]) + " 0:00",
            "STATUS": "Shipped",
            "PRODUCTCODE": lines["StockCode"],
            "CUSTOMERNAME": "Société " + lines["Customer ID"].astype(str) + ", Ltd.",
            "COUNTRY": lines["Country"],
            "TERRITORY": "NA",
        }
    )


def cdnow(lines):
    """One row for each order, with no number and no product."""
    orders = _purchases(lines).groupby("Invoice", sort=False)
    return pd.DataFrame(
        {
            "customer_id": orders["Customer ID"].first(),
            "date": orders["InvoiceDate"].first().dt.strftime("%Y%m%d").astype(int),
            "number_of_cds": orders["Quantity"].sum(),
            "dollar_value": orders["Total"].sum().round(2),
        }
    ).sort_values(["customer_id", "date"])


def shopify(lines):
    """Newest first, with an order's own fields on its first line alone."""
    lines = _purchases(lines).sort_values("InvoiceDate", ascending=False, kind="stable")
    number, customer = lines["Invoice"].astype(int), lines["Customer ID"].astype(str)
    subtotal = lines.groupby("Invoice")["Total"].transform("sum").round(2)
    fates = {0: "voided", 1: "refunded", 2: "partially_refunded"}
    status = (number % 15).map(fates).fillna("paid")
    summer = lines["InvoiceDate"].dt.month.between(4, 10)
    time = lines["InvoiceDate"].astype(str) + np.where(summer, " -0400", " -0500")
    refunds = {"refunded": subtotal + 5, "partially_refunded": (subtotal / 2).round(2)}
    of_the_order = pd.DataFrame(
        {
            "Financial Status": status,
            "Paid at": time,
            "Subtotal": subtotal,
            "Shipping": 5.0,
            "Total": subtotal + 5,
            "Billing Country": lines["Country"],
            "Cancelled at": time.where(status == "voided"),
            "Refunded Amount": sum(refunds[key] * (status == key) for key in refunds),
            "Id": number.astype(str),
        }
    ).mask(number.duplicated(), axis=0)
    of_the_line = {
        "Name": "#" + lines["Invoice"],
        "Email": np.where(number % 9, "buyer", "Buyer") + customer + "@example.com",
        "Created at": time,
        "Lineitem quantity": lines["Quantity"],
        "Lineitem name": "Tea",
        "Lineitem price": lines["Price"],
        "Lineitem sku": lines["StockCode"].mask(lines["StockCode"].str.endswith("7")),
    }
    return pd.DataFrame(of_the_line).join(of_the_order)
