"""The measures that are suggested for a log, as formulas."""

import numpy as np
import pytest
from support.offers import TOWNS, day, length, lines_at, order_lines, panel, renamed, suggested, without, word

LOG = order_lines()
LINES = length(LOG)
SALES = np.array(LOG["Sales"])
WEEKS = [day(7 * week) for week in range(12)]


def later(days):
    return [str(np.datetime64(date) + days) for date in LOG["Order Date"]]


def by_customer(value):
    return [value(int(cell[1:]) - 1000) for cell in LOG["Customer ID"]]


@pytest.mark.parametrize(
    ("others", "date"),
    [
        ({"Ship Date": later(3)}, "Order Date"),
        ({"Delivered": later(-1)}, "Date"),
        ({"Date of birth": by_customer(lambda number: day(-9000 - number))}, "Date"),
        ({"Doğum": by_customer(lambda number: day(-9000 - number))}, "Tarih"),
        ({"Teslim": later(3)}, "Tarih"),
        ({"Quoted": later(-5)}, "Invoice date"),
        ({"Ay": [date[:8] + "01" for date in LOG["Order Date"]]}, "Tarih"),
        ({"Time": [f"{10 + row % 9}:30:00 PM" for row in range(LINES)]}, "Date"),
        ({"发货日期": later(2)}, "下单日期"),
    ],
)
def test_recency_is_of_the_order_s_date(others, date):
    assert suggested(others | renamed(LOG, {"Order Date": date}))["Recency"] == f"days_since(max([{date}]))"


def test_dates_that_do_not_show_their_day_give_no_recency():
    dates = [f"0{1 + int(order[3:]) % 9}/0{1 + int(order[3:]) % 7}/2024" for order in LOG["Order ID"]]

    assert "days_since" not in str(suggested(LOG | {"Order Date": dates}))


@pytest.mark.parametrize(
    "name", ["InvoiceNo", "Receipt", "order_number", "订单号", "Bestellnummer", "N° facture", "Fiş"]
)
def test_orders_are_counted_by_their_number(name):
    log = {"Order line ID": range(LINES)} | renamed(LOG, {"Order ID": name})

    assert suggested(log)["Frequency"] == f"countd([{name}])"


def test_each_customer_may_number_their_own_orders():
    seen = {}
    pairs = zip(LOG["Customer ID"], LOG["Order ID"], strict=True)
    numbers = [seen.setdefault(customer, {}).setdefault(order, len(seen[customer]) + 1) for customer, order in pairs]

    assert suggested(without(LOG, "Order ID") | {"Order No": numbers})["Frequency"] == "countd([Order No])"


def test_without_an_order_number_the_lines_of_one_day_are_one_purchase():
    log = without(LOG, "Order ID") | {"Payment": ["Cash", "Card", "Card"] * LINES}

    assert suggested(lines_at(log, range(LINES)))["Frequency"] == "countd([Order Date])"


def test_lines_that_each_have_their_own_time_are_counted():
    firsts = np.unique(LOG["Order ID"], return_index=True)[1]

    assert suggested(lines_at(without(LOG, "Order ID"), firsts))["Frequency"] == "count()"


@pytest.mark.parametrize(
    "name", ["Amount", "Total", "Line total", "TotalPrice", "Revenue (€)", "实付金额", "Umsatz", "Importe"]
)
def test_spend_is_the_line_s_total_among_amounts_that_are_not(name):
    others = {
        "Discount amount": (SALES / 9).round(2),
        "Tax amount": (SALES / 5).round(2),
        "Total cost": (SALES / 2).round(2),
        "Running total": SALES.cumsum().round(2),
        "Sales %": (SALES / SALES.sum()).round(6),
        "Total spent": by_customer(lambda number: 1000.5 + number),
    }

    assert suggested(others | renamed(LOG, {"Sales": name}))["Spend"] == f"sum([{name}])"


@pytest.mark.parametrize(
    ("quantity", "price"),
    [
        ("Quantity", "UnitPrice"),
        ("qty", "Sales price"),
        ("Amount", "Price"),
        ("数量", "单价"),
        ("Menge", "Einzelpreis"),
    ],
)
def test_without_a_total_spend_is_the_quantity_times_the_price(quantity, price):
    log = {"List price": SALES * 2, "Balance": SALES.cumsum()} | without(LOG, "Sales")

    spend = suggested(renamed(log, {"Quantity": quantity, "Unit Price": price}))["Spend"]

    assert spend == f"sum([{quantity}] * [{price}])"


def test_a_price_without_a_quantity_is_what_the_line_cost():
    assert suggested(without(LOG, "Sales", "Quantity"))["Spend"] == "sum([Unit Price])"


def test_an_order_s_total_on_each_of_its_lines_is_not_summed():
    orders = np.unique(LOG["Order ID"], return_inverse=True)[1]
    log = without(LOG, "Sales") | {"Order Total": np.bincount(orders, SALES)[orders].round(2)}

    assert suggested(log)["Spend"] == "sum([Quantity] * [Unit Price])"


def test_amounts_are_told_by_their_values_where_their_names_say_nothing():
    log = renamed(LOG, {"Quantity": "Adet", "Unit Price": "Fiyat", "Sales": "Tutar"})

    assert suggested(log)["Total Tutar"] == "sum([Tutar])"
    assert suggested(without(log, "Tutar"))["Spend"] == "sum([Adet] * [Fiyat])"


def test_a_margin_that_is_the_same_on_every_line_is_left_out():
    assert "Margin" not in suggested(LOG | {"Profit": (SALES / 4).round(4)})
    assert suggested(LOG | {"Profit": SALES / 4 - 1})["Margin"] == "sum([Profit]) / sum([Sales])"


def test_a_product_has_revenue_and_orders():
    measures = suggested(LOG, "Product ID")

    assert measures["Revenue"] == "sum([Sales])"
    assert measures["Frequency"] == "countd([Order ID])"


def test_a_panel_has_sums_of_what_adds_up_and_means_of_the_rest():
    table = panel("Store", range(1, 21), "Date", WEEKS, Weekly_Sales=900, Visitors=70, Temperature=20, Fuel_Price=3)
    table["Floor area"] = [100.5 * store for store in table["Store"]]

    assert suggested(table, "Store") == {
        "Revenue": "sum([Weekly_Sales])",
        "Total Visitors": "sum([Visitors])",
        "Mean Temperature": "avg([Temperature])",
        "Mean Fuel_Price": "avg([Fuel_Price])",
    }


@pytest.mark.parametrize("kept", [slice(None), slice(None, None, 5)])
def test_a_sensor_s_values_are_not_summed(kept):
    table = panel("Sensor", [f"s{number}" for number in range(12)], "Time", map(day, range(41)), Value=20)

    measures = suggested(lines_at(table, range(length(table))[kept]), "Sensor")

    assert measures == {"Mean Value": "avg([Value])", "Range of Value": "max([Value]) - min([Value])"}


def test_a_table_without_dates_or_amounts_has_its_lines_counted():
    table = {"Town": TOWNS * 5, "Kind": [word(row % 7) for row in range(60)]}

    assert suggested(table, "Town") == {"Frequency": "count()", "Different Kind": "countd([Kind])"}
    assert suggested({"Town": TOWNS}, "Town") == {"Lines": "count()"}


def test_what_is_spread_in_a_log_is_its_amount():
    assert suggested(LOG, spread_by="[Shop ID]") == {"Spend": "sum([Sales])"}
    assert suggested(without(LOG, "Sales", "Quantity", "Unit Price"), spread_by="Shop ID") == {"Lines": "count()"}


def test_a_measure_is_never_called_as_a_column_is():
    log = renamed(LOG, {"Sales": "spend"}) | {"Recency": LOG["Shop ID"], "Overall Recency": LOG["Shop ID"]}

    assert list(suggested(log))[:3] == ["Recency (2)", "Frequency", "Overall Spend"]


def test_a_shop_has_the_purchases_of_each_of_its_customers_where_they_come_back():
    loyal = LOG | {"Shop ID": by_customer(lambda number: f"S{number % 12}")}

    assert "Purchases per customer" not in suggested(LOG, "Shop ID")
    assert suggested(loyal, "Shop ID")["Purchases per customer"] == "countd([Order ID]) / countd([Customer ID])"


def test_tenure_is_measured_only_where_customers_came_at_different_times():
    starts = by_customer(lambda number: 10 * number)
    dates = [str(np.datetime64(date) + start) for date, start in zip(LOG["Order Date"], starts, strict=True)]

    assert "Tenure" not in suggested(LOG)
    assert suggested(LOG | {"Order Date": dates})["Tenure"] == "days_since(min([Order Date]))"


def test_a_discount_is_measured_only_where_some_customers_get_more_than_others():
    luck = np.random.default_rng(0).choice([0, 0.1], LINES)
    habit = np.array(by_customer(lambda number: number % 2 / 5))

    assert "Mean Discount" not in suggested(LOG | {"Discount": luck})
    assert suggested(LOG | {"Discount": luck + habit})["Mean Discount"] == "avg([Discount])"


def test_where_few_come_back_the_average_order_would_only_repeat_the_spend():
    assert list(suggested(order_lines(customers=3_000, orders=400))) == ["Recency", "Frequency", "Spend"]


def test_a_price_that_grows_with_the_quantity_is_the_line_s_total():
    log = renamed(without(LOG, "Unit Price"), {"Sales": "Price"})

    assert suggested(log)["Spend"] == "sum([Price])"


def test_big_customers_may_buy_both_more_and_dearer_pieces():
    sizes = np.array(by_customer(lambda number: 1 + 20 * (number % 2)))
    log = without(LOG, "Sales") | {"Quantity": LOG["Quantity"] * sizes, "Unit Price": LOG["Unit Price"] * sizes}

    assert suggested(log)["Spend"] == "sum([Quantity] * [Unit Price])"


def test_an_order_s_total_alone_is_averaged():
    orders = np.unique(LOG["Order ID"], return_inverse=True)[1]
    log = without(LOG, "Sales", "Quantity", "Unit Price") | {"Total": np.bincount(orders, SALES)[orders].round(2)}

    assert list(suggested(log).values())[2:] == ["avg([Total])"]


def test_an_id_of_anything_with_an_amount_of_anything_has_its_spend():
    log = renamed(without(LOG, "Order ID", "Quantity", "Unit Price"), {"Customer ID": "Ref", "Sales": "Pledge amount"})

    assert suggested(log, "Ref")["Spend"] == "sum([Pledge amount])"


def test_a_panel_s_keys_may_start_and_end_at_any_time():
    table = panel("Store", range(1, 13), "Date", map(day, range(40)), Sales=900)
    is_open = [0 <= row % 40 - 2 * (row // 40) < 12 for row in range(length(table))]

    assert list(suggested(lines_at(table, np.flatnonzero(is_open)), "Store")) == ["Revenue", "Peak to mean Sales"]


def test_customers_without_a_sale_have_the_means_of_their_numbers():
    log = renamed(without(LOG, "Order ID", "Sales", "Unit Price"), {"Quantity": "Rating"})

    assert list(suggested(log)) == ["Recency", "Frequency", "Mean Rating"]


def test_sales_come_before_any_other_amount():
    assert suggested({"Amount": SALES * 1.2} | LOG)["Spend"] == "sum([Sales])"


def test_a_panel_of_customers_has_recency_only_once_some_have_left():
    table = panel("Customer ID", [f"C{number}" for number in range(12)], "Date", WEEKS, Charge=30, Minutes=200)

    assert "Recency" not in suggested(table)
    assert list(suggested(lines_at(table, range(length(table) - 3))))[:3] == ["Recency", "Spend", "Total Minutes"]


def test_of_amounts_in_several_currencies_the_converted_one_is_the_spend():
    log = without(order_lines(), "Quantity", "Unit Price")
    sales = log.pop("Sales")
    log["Currency"] = [("USD", "JPY")[line % 2] for line in range(len(sales))]
    log["Amount"] = [amount * (1, 160)[line % 2] for line, amount in enumerate(sales)]

    assert suggested(log | {"Amount USD": sales})["Spend"] == "sum([Amount USD])"
