import type { AskingSet } from './score.ts';

const JOINED = 'Policies p JOIN Customers c ON c.CustomerID = p.CustomerID';

/** Written after the last change to the matcher. Whoever improves the matcher on it needs a new one. */
export const insurance: AskingSet = {
  sourceId: 'insurance',
  saved: {
    'How old is Alice?': "SELECT Age FROM Customers WHERE Name = 'Alice'",
    'Who holds policy 103?': `SELECT c.Name FROM ${JOINED} WHERE p.PolicyID = 103`,
    'What is the average premium in Chicago?': `SELECT AVG(p.PremiumAmount) FROM ${JOINED} WHERE c.City = 'Chicago'`,
    'How many Life policies were sold in July 2025?':
      "SELECT COUNT(*) FROM Policies WHERE PolicyType = 'Life' AND PurchaseDate >= '2025-07-01' AND PurchaseDate < '2025-08-01'",
    'Show customers younger than 35': 'SELECT Name FROM Customers WHERE Age < 35',
    'Find policies with a premium between 300 and 600':
      'SELECT PolicyID FROM Policies WHERE PremiumAmount BETWEEN 300 AND 600',
    'Which city has the most customers?': 'SELECT City FROM Customers GROUP BY City ORDER BY COUNT(*) DESC LIMIT 1',
  },
  nearMisses: `How old is Alice's policy?
How old was Alice?
How much older is Alice?
How old is Alice compared with Bob?
How old is Alicia?
How old is Chicago?
Tell me how old Alice was
Who sold policy 103?
Who held policy 103 first?
Who does not hold policy 103?
Who else holds policy 103?
Who holds policy type 103?
Who holds 103 policies?
Who holds policy 103 or 104?
Who holds policy 103b?
What is the total premium in Chicago?
What is the median premium in Chicago?
What is the average age in Chicago?
What is the average premium outside Chicago?
What is the average premium in Chicago for Life?
What is the average Life premium in Chicago?
What is the average premium in York?
What is the average premium in 2025?
Which premium is above average in Chicago?
What is the average premium?
How many Life policies were cancelled in July 2025?
How many Life policies were sold after July 2025?
How many Life policies were sold until July 2025?
How many Life policies were not sold in July 2025?
How many non-Life policies were sold in July 2025?
How many Life and Auto policies were sold in July 2025?
Which Life policies were sold in July 2025?
How many Life policies were sold in Chicago?
How many Life policies were sold in early July 2025?
Show customers older than 35
Show customers no younger than 35
Show customers younger than Bob
Show customers younger than 35 in New York
Show how many customers younger than 35
Show customers younger than 35 months
Hide customers younger than 35
Find policies with a premium not between 300 and 600
Find policies without a premium between 300 and 600
Find customers with a premium between 300 and 600
Find policies with a premium of 300 and 600
Find policies with a total premium between 300 and 600
Which city has the fewest customers?
Which city has the most policies?
Which city has the second most customers?
Which customers has the most cities?`.split('\n'),
  askings: [
    ['How old is Bob?', "'Bob'"],
    ['how old is charlie', "'Charlie'"],
    ['HOW OLD IS BOB?!', "'Bob'"],
    ['Can you tell me how old Charlie is?', "'Charlie'"],
    ['Hello, how old is ‘Bob’, please?', "'Bob'"],
    ['I was wondering how old Alice is.', "'Alice'"],
    ['How old is Bob? Ta.', "'Bob'"],
    ['Who holds policy 101?', '= 101'],
    ['who holds policy #104', '= 104'],
    ['Who holds policy number 102, please?', '= 102'],
    ['Could you check who holds policy 101?', '= 101'],
    ['Good afternoon. Who holds policy 999? Thank you.', '= 999'],
    ['Who holds policy: 104', '= 104'],
    ['Please, could you let me know who holds policy 102?', '= 102'],
    ['What is the average premium in New York?', "'New York'"],
    ["what's the average premium in new york", "'New York'"],
    ['Average premium in NEW YORK', "'New York'"],
    ['What is the average premium in New-York?', "'New York'"],
    ['May I ask what the average premium in Chicago is?', "'Chicago'"],
    ['Would you kindly give me the average premium in New York?', "'New York'"],
    ['I need the average premium in Chicago, thanks a lot', "'Chicago'"],
    ['What is the average premium in Chicago :)', "'Chicago'"],
    ['How many Auto policies were sold in June 2025?', "'Auto' AND PurchaseDate >= '2025-06-01'"],
    ['how many health policies were sold in 2025', "'Health' AND PurchaseDate >= '2025-01-01'"],
    ['How many LIFE policies were sold in Q3 2025?', "< '2025-10-01'"],
    ['How many Life policies were sold last year?', `>= '${new Date().getFullYear() - 1}-01-01'`],
    ['How many "Auto" policies were sold on 25 June 2025?', "< '2025-06-26'"],
    ['Do you know how many Health policies were sold in Jul 2025?', "'Health'"],
    ['Hey - how many life policies were sold in June, 2025?', "'2025-06-01'"],
    ['If you have a moment, how many Auto policies were sold in May 2025?', "'2025-05-01'"],
    ['Show customers younger than 50', '< 50'],
    ['show customers younger than 29.', '< 29'],
    ['Show me the customers younger than 40, please', '< 40'],
    ['Could you please show customers younger than twenty?', '< 20'],
    ['SHOW CUSTOMERS YOUNGER THAN 31!!!', '< 31'],
    ['I’d like to see customers younger than 45', '< 45'],
    ['Please can you show us customers younger than 60? Cheers', '< 60'],
    ['Find policies with a premium between 100 and 450', '100 AND 450'],
    ['find policies with a premium between 399.99 and 1,000', '399.99 AND 1000'],
    ['Find policies with a premium between 500 & 700.', '500 AND 700'],
    ['Can you help me find policies with a premium between 200 and 300?', '200 AND 300'],
    ['Please find the policies, with a premium between 0 and 350', '0 AND 350'],
    ['Would you be so kind as to find policies with a premium between 600 and 900?', '600 AND 900'],
    ['which city has the most customers', 'GROUP BY City'],
    ['WHICH CITY HAS THE MOST CUSTOMERS???', 'GROUP BY City'],
    ['Which city has most customers?', 'GROUP BY City'],
    ['Any idea which city has the most customers?', 'GROUP BY City'],
    ['One more question: which city has the most customers?', 'GROUP BY City'],
    ['Sorry for asking again, which city has the most customers?', 'GROUP BY City'],
    ['Which city has the most customers — if you wouldn’t mind?', 'GROUP BY City'],
  ],
};
