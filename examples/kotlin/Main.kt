// dotnet build --output out
// cil2jvm convert out/Basket.dll --jar basket.jar
// kotlinc Main.kt -classpath basket.jar -d main.jar
// kotlin -classpath basket.jar:main.jar MainKt

import shop.Basket
import shop.Money

fun dollars(amount: String) = Money(amount.toBigDecimal())

fun main() {
    val basket = Basket("Ada")
    basket.use {
        basket.addAdded { item -> println("added $item") }
        basket["tea"] = dollars("2.50") * 3
        basket["cake"] = dollars("4") + -dollars("0.25")
        basket.owner += "'s"
        basket.method = Basket.Delivery.Post

        // The coupon is a String?, so Kotlin insists on the safe call.
        println("${basket.owner} basket, coupon: ${basket.coupon?.length ?: "none"}")
        for (item in basket) {
            println("$item ${basket[item]}")
        }
        val (dearest, cost) = basket.dearest
        println("$dearest costs $cost, by ${basket.method}")
        println(basket.where { price -> price > dollars("5") }.joinToString())
    }
    println(if (basket.isEmpty) "emptied" else "full")
}
