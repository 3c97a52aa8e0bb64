import java.math.*;
import java.text.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.stream.*;

public class Main {
    public static void main(String[] args) {
        LocalDate day = LocalDate.parse("2001-03-31");
        System.out.println(day.minusMonths(1).format(DateTimeFormatter.ofPattern("dd.MM.yyyy EEE")) + " " + day.getDayOfWeek());
        System.out.println(Period.between(day, LocalDate.of(2020, 3, 1)) + " " + LocalTime.of(23, 5).plusHours(2));
        System.out.println(NumberFormat.getCurrencyInstance(Locale.US).format(1234.5) + MessageFormat.format(" {0} of {1}", "x", 2000));
        System.out.println(new BigDecimal("1.23456").round(new MathContext(3)) + String.format(" %(d", -3));
        Map<String, Integer> scores = new TreeMap<>(Collections.reverseOrder());
        scores.put("a", 1);
        scores.put("b", 2);
        Set<String> bySize = new TreeSet<>(Comparator.comparing(String::length));
        bySize.addAll(List.of("ccc", "a", "b"));
        System.out.println(scores + " " + bySize);
        Map<Integer, Long> counts =
            Stream.of("a", "bb", "cc").collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.counting()));
        System.out.println(counts);
    }
}
