from datetime import date, datetime, timedelta
from ipaddress import ip_address, ip_network

day = date(2024, 2, 28)
print(day + timedelta(2), day - timedelta(weeks=9), day - date(1999, 12, 31), day.weekday(), [day], day < date(2025, 1, 1))
moment = datetime.strptime("31.12.2023 23:50", "%d.%m.%Y %H:%M") + timedelta(minutes=15)
print(moment, moment.strftime("%A %d %B %y %I%p %j"), f"{moment:%H:%M}", moment.date(), moment.time(), [moment])
print(moment.replace(year=2000) - moment, timedelta(hours=1.5).total_seconds(), date.fromisoformat("2020-03-01").toordinal())
try:
    date(2023, 2, 29)
except ValueError as error:
    print(error)
net = ip_network("192.168.1.77/255.255.255.248", strict=False)
print(net, net.netmask, net.broadcast_address, net[1], len(list(net.hosts())), ip_address("192.168.1.73") in net)
print([f"{address:b}".count("1") for address in net], ip_address("0.0.1.0") - 1, max(net))
