// references: sdk:FSharp/FSharp.Core.dll
module Program

open System

let rec isEven n = if n = 0 then true else isOdd (n - 1)
and isOdd n = if n = 0 then false else isEven (n - 1)

let rec sum (n: int64) (next: int64 -> int64) = if n = 0L then next 0L else sum (n - 1L) (fun total -> next (total + n))

let rec ping n (pair: struct (float * string)) = if n = 0 then pair else pong (n - 1) 0.5f pair
and pong n (step: float32) (struct (total, text)) = if n = 0 then struct (total, "pong") else ping (n - 1) (struct (total + float step, text))

[<AbstractClass>]
type Walker() =
    abstract Walk: Walker * int -> string

type Bouncer() =
    inherit Walker()
    override this.Walk(other, n) = if n = 0 then failwith "fell" else other.Walk(this, n - 1)

type Stopper() =
    inherit Bouncer()
    override _.Walk(_, n) = "stopped at " + n.ToString()

let rec countDown (n: int) (finish: unit -> unit) = if n = 0 then finish () else countDown (n - 1) (fun () -> finish ())

[<EntryPoint>]
let main _ =
    Console.WriteLine(isEven 3000001)
    Console.WriteLine(sum 1000000L id)
    let struct (total, text) = ping 2000000 (struct (0.0, "ping"))
    Console.WriteLine(text + total.ToString())
    Console.WriteLine(try Bouncer().Walk(Bouncer(), 2000000) with error -> error.Message)
    Console.WriteLine(Bouncer().Walk(Stopper(), 5))
    countDown 1000000 (fun () -> Console.WriteLine "done")
    0
