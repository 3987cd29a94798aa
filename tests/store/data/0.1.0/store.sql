BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'jumar','001_core','2027-01-04 16:35:59.034763+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'jumar','002_scores','2027-01-04 16:35:59.036045+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'jumar','003_arena','2027-01-04 16:35:59.037173+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'jumar','004_review','2027-01-04 16:35:59.038166+00:00');
CREATE TABLE activities (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    phase TEXT NOT NULL, since REAL NOT NULL, measurements TEXT NOT NULL
);
INSERT INTO "activities" VALUES('rx1bmngrvb:0','rx1bmngrvb','up',0,'verify',1.79908056046289777755e+09,'[]');
INSERT INTO "activities" VALUES('rx1bmngrvb:3','rx1bmngrvb','up',3,'optimizer',1.79908056076103806501e+09,'[]');
CREATE TABLE attempts (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    status TEXT NOT NULL, created REAL NOT NULL, parent TEXT, "commit" TEXT, metric REAL, delta REAL,
    description TEXT NOT NULL, reason TEXT NOT NULL, detail TEXT NOT NULL, verdict TEXT NOT NULL,
    noise REAL, runs INTEGER NOT NULL, fingerprint TEXT NOT NULL
);
INSERT INTO "attempts" VALUES('rx1bmngrvb:0','rx1bmngrvb','up',0,'baseline',1.7990805606635951996e+09,NULL,'0bba28acd57eef0b25040b8d73a013b50a3d7796',10.0,NULL,'baseline','','','',0.0,0,'');
INSERT INTO "attempts" VALUES('rx1bmngrvb:1','rx1bmngrvb','up',1,'keep',1.79908056067058062547e+09,'0bba28acd57eef0b25040b8d73a013b50a3d7796','f0ae86950a7affa91069aadb68985a9b6b724d40',11.0,1.0,'Up','Better; the metric is deterministic.','','better',0.0,4,'17f6470b597db90d');
INSERT INTO "attempts" VALUES('rx1bmngrvb:2','rx1bmngrvb','up',2,'keep',1.79908056072762632376e+09,'f0ae86950a7affa91069aadb68985a9b6b724d40','d758674f184fbbfa48cc6bf115bd0a5d0cf1c5cf',12.0,1.0,'Up','Better; the metric is deterministic.','','better',0.0,4,'f232bdf2080f0011');
INSERT INTO "attempts" VALUES('rx1bmngrvb:3','rx1bmngrvb','up',3,'running',1.79908056076080965991e+09,NULL,NULL,NULL,NULL,'','','','',NULL,0,'');
CREATE TABLE calls (
    run_id TEXT NOT NULL, workflow TEXT NOT NULL, role TEXT NOT NULL, agent TEXT NOT NULL, model TEXT NOT NULL,
    time REAL NOT NULL, seconds REAL NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL, cost REAL, estimated INTEGER NOT NULL
);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.7990805595895051956e+09,3.85767769994345144368e-02,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055960113525393e+09,4.94115270003021578304e-02,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055960783863072e+09,4.70252470004197675734e-02,11,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055961069941524e+09,5.39167659999293391592e-02,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055962121558183e+09,0.00735575099952257,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055962682962417e+09,6.86907599992991890758e-03,11,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1799080559.62805,1.064490699991438305e-02,11,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055962827324869e+09,1.03638379996482399292e-02,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','mutator','sh mutate.sh','command',1.79908055966556191442e+09,2.61612490003244602121e-02,198,2,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','mutator','sh mutate.sh','command',1.79908055966693139083e+09,2.81893740002487902529e-02,199,2,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055967430114741e+09,5.14150800063362112268e-03,13,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055967513322835e+09,6.92662100027519045397e-03,13,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055967607808118e+09,6.0089019998486037366e-03,13,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055968296909333e+09,5.60175500049808761104e-03,13,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055968444538117e+09,6.46844699986104387789e-03,14,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1799080559.68526,6.78416800019476795569e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055968613052365e+09,7.12515699979121563956e-03,13,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055969380640984e+09,4.66736199996375944465e-03,14,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.7990805596961202622e+09,0.00921974099946965,13,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055969646596904e+09,8.56883100004779407754e-03,14,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055969706630709e+09,5.51029799953539622947e-03,13,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055969834613802e+09,4.2862829996010987088e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055970382714265e+09,0.00423748999946838,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055970669507979e+09,6.40579400078422622755e-03,17,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055970934557918e+09,7.0865800007595680654e-03,17,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.7990805597151665687e+09,5.13325700012501329183e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055971570587155e+09,0.00477903699993476,13,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055972363495819e+09,0.00485782499981724,16,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.7990805597256968022e+09,9.39856800050620222464e-03,16,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055972594141955e+09,8.11864899969805264845e-03,16,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055972618389131e+09,9.2250190000413567759e-03,17,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055973022103311e+09,6.28167000013490905985e-03,13,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055973569560052e+09,4.72882299982302356511e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055974132728574e+09,9.78691700038325507193e-03,17,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055974438953403e+09,0.00849161499991169,17,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055974562168122e+09,1.34166210000330465845e-02,14,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055974592566493e+09,8.32076999995479127392e-03,14,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055974654173853e+09,4.8964229999910457991e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055975105929369e+09,3.75232700025662779808e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.7990805597538335323e+09,5.96057999973709229379e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055975812721256e+09,3.08374999985971953719e-03,13,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055976195812228e+09,3.05253300030017271637e-03,14,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055976591086388e+09,3.45130699952278519049e-03,14,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055976936602591e+09,2.96422099927440285682e-03,14,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055977771878242e+09,4.68031099990184884518e-03,14,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055978019332885e+09,4.76798100044106831774e-03,15,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055978084611891e+09,7.26492600006167776882e-03,14,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055978267979622e+09,8.01669699922058498486e-03,14,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055979008555409e+09,5.20535399937216425314e-03,14,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055979064893719e+09,7.24189099946670467033e-03,15,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055979216480258e+09,8.1733900005929172039e-03,14,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055979865431784e+09,5.56586099992273375391e-03,14,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055979974603648e+09,6.11349800055904779583e-03,15,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055980012798313e+09,0.00603364899961889,15,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055980439233784e+09,3.59595400004764087498e-03,15,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055980960035328e+09,3.68972299929737346246e-03,11,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.7990805598104283809e+09,5.33521699981065467e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.7990805598148653507e+09,3.26358799975423607975e-03,11,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055981750226014e+09,6.44187800025974866002e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055983054065703e+09,6.75523500012786826118e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055983178496355e+09,1.08026719999543274752e-02,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.7990805598319587707e+09,9.13786900036939186975e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055983199286461e+09,1.03862309997566626407e-02,16,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055983844017986e+09,5.01521099977253470569e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055984323573105e+09,5.62491999971825862303e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055984364748007e+09,9.31422200028464430943e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055984405398364e+09,8.57263600028090877458e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055985209631923e+09,7.11467099972651340067e-03,11,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055985322523117e+09,5.76803300009487429633e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055985372638705e+09,7.13486200038460083305e-03,17,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055985539150237e+09,6.4776620001794071868e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055986344838144e+09,6.72492099965893430635e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055986369276048e+09,0.00669231200026843,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055986495852467e+09,8.15278000027319649234e-03,16,1,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055986509490017e+09,7.69860199943650513887e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055987300968172e+09,6.39295499968284275382e-03,16,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055987341022495e+09,7.17080499998701270669e-03,10,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055987433028216e+09,5.62779400024737697094e-03,11,0,0,NULL,1);
INSERT INTO "calls" VALUES('rpdwwztwam','breed','answer','sh answer.sh','command',1.79908055987494158744e+09,0.00755255500007479,17,0,0,NULL,1);
INSERT INTO "calls" VALUES('rx1bmngrvb','up','optimizer','sh climb.sh','command',1.79908056069029211997e+09,8.31780599946796428412e-03,357,0,0,NULL,1);
INSERT INTO "calls" VALUES('rx1bmngrvb','up','optimizer','sh climb.sh','command',1.79908056073167490962e+09,3.20142500004294561222e-03,374,0,0,NULL,1);
CREATE TABLE chains (
    id TEXT PRIMARY KEY, steps TEXT NOT NULL, runs TEXT NOT NULL, current INTEGER NOT NULL, pass_output INTEGER NOT NULL
);
INSERT INTO "chains" VALUES('reamchkprn','["make","read"]','["rq6yd9pxmy"]',0,0);
CREATE TABLE days (
    id TEXT PRIMARY KEY, cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL
);
INSERT INTO "days" VALUES('2027-01-04',0.0,81,2193);
CREATE TABLE diffs (id TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "diffs" VALUES('p8053426bc1e','diff --git a/note b/note
new file mode 100644
index 0000000..0cfbf08
--- /dev/null
+++ b/note
@@ -0,0 +1 @@
+2
');
INSERT INTO "diffs" VALUES('pb3f276b3f20','diff --git a/prompt.md b/prompt.md
index ed8ba30..6f99cad 100644
--- a/prompt.md
+++ b/prompt.md
@@ -1 +1,3 @@
 Answer.
+Mind drums.
+Mind boats.
');
INSERT INTO "diffs" VALUES('p0596d12725e','diff --git a/file b/file
new file mode 100644
index 0000000..c5f1b8e
--- /dev/null
+++ b/file
@@ -0,0 +1 @@
+made
');
CREATE TABLE evaluations (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, time REAL NOT NULL, status TEXT NOT NULL,
    scores TEXT NOT NULL, lowest REAL NOT NULL, notes TEXT NOT NULL, breaches TEXT NOT NULL, evaluator TEXT NOT NULL,
    criteria TEXT NOT NULL, judge TEXT NOT NULL, directives TEXT NOT NULL, program TEXT NOT NULL
);
INSERT INTO "evaluations" VALUES('f799b611b765f603','scout','r0',1799080498.922,'','{"Coverage":0.64}',0.64,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('4b559846fa50aa99','scout','r1',1798994098.922,'','{"Coverage":0.63}',0.63,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('019920df4a4bb680','scout','r2',1798907698.922,'','{"Coverage":0.6}',0.6,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('0ca11812713e70b1','scout','r3',1798821298.922,'','{"Coverage":0.61}',0.61,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('62bdcb0d0ef73456','scout','r4',1798734898.922,'','{"Coverage":0.64}',0.64,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('58c62f995b810c05','scout','r5',1798648498.922,'','{"Coverage":0.63}',0.63,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('6bf71ef6f3b99165','scout','r6',1798562098.922,'','{"Coverage":0.6}',0.6,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('66ea2a16fd4844fb','scout','r7',1798475698.922,'','{"Coverage":0.87}',0.87,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('5b83e11a3d5677db','scout','r8',1798389298.922,'','{"Coverage":0.86}',0.86,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('826adb81738cfa5a','scout','r9',1798302898.922,'','{"Coverage":0.83}',0.83,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('5f7ea2eddf49feb0','scout','r10',1798216498.922,'','{"Coverage":0.84}',0.84,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('be3a2719efa63a66','scout','r11',1798130098.922,'','{"Coverage":0.87}',0.87,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('884c7a8271db5fea','scout','r12',1798043698.922,'','{"Coverage":0.86}',0.86,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('3841d57ca148a835','scout','r13',1797957298.922,'','{"Coverage":0.83}',0.83,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('9e818f1f33bf8629','scout','r14',1797870898.922,'','{"Coverage":0.84}',0.84,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('38cfa0c4257afefb','scout','r15',1797784498.922,'','{"Coverage":0.87}',0.87,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('e46b798ccc88cbf1','scout','r16',1797698098.922,'','{"Coverage":0.86}',0.86,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('94725a33e0a464da','scout','r17',1797611698.922,'','{"Coverage":0.83}',0.83,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('d4bc4719b1e08f57','scout','r18',1797525298.922,'','{"Coverage":0.84}',0.84,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('56bf64a56f1d2986','scout','r19',1797438898.922,'','{"Coverage":0.87}',0.87,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('812fbb97c390ac31','scout','r20',1797352498.922,'','{"Coverage":0.86}',0.86,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('722c26d9fc54b328','scout','r21',1797266098.922,'','{"Coverage":0.83}',0.83,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('28ce563f1f684bb2','scout','r22',1797179698.922,'','{"Coverage":0.84}',0.84,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('98173f913e28e6db','scout','r23',1797093298.922,'','{"Coverage":0.87}',0.87,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('178dd9df916d8cec','scout','r24',1797006898.922,'','{"Coverage":0.86}',0.86,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('7894eaf902d1f48d','scout','r25',1796920498.922,'','{"Coverage":0.83}',0.83,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('3eae83c22c64f45c','scout','r26',1796834098.922,'','{"Coverage":0.84}',0.84,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('6eccc2e7a5ad7a9d','scout','r27',1796747698.922,'','{"Coverage":0.87}',0.87,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('2a0b3cc9744231e7','scout','r28',1796661298.922,'','{"Coverage":0.86}',0.86,'','[]','','{}','','','');
INSERT INTO "evaluations" VALUES('a1f964423b104909','scout','r29',1796574898.922,'','{"Coverage":0.83}',0.83,'','[]','','{}','','','');
CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,1.79908055905524778359e+09,'scores.imported','{"workflow":"scout","count":30}');
INSERT INTO "events" VALUES(2,1.79908055921887826919e+09,'engine.started','{"pid":24785}');
INSERT INTO "events" VALUES(3,1.79908055922167825699e+09,'config.read','{"version":"bb43c89150c5e0ae"}');
INSERT INTO "events" VALUES(4,1.79908055922178578382e+09,'run.queued','{"run":"rzz838w6ds","workflow":"note","trigger":"operator"}');
INSERT INTO "events" VALUES(5,1.79908055922265362738e+09,'run.started','{"run":"rzz838w6ds","workflow":"note"}');
INSERT INTO "events" VALUES(6,1.7990805593237333298e+09,'proposal.pending','{"proposal":"p8053426bc1e","run":"rzz838w6ds","workflow":"note","title":"DONE","reason":""}');
INSERT INTO "events" VALUES(7,1.79908055932646775238e+09,'run.finished','{"run":"rzz838w6ds","workflow":"note","stopped":"","text":""}');
INSERT INTO "events" VALUES(8,1.79908055933565616613e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(9,1.79908055947701191906e+09,'engine.started','{"pid":24894}');
INSERT INTO "events" VALUES(10,1.79908055947893047335e+09,'run.queued','{"run":"rpdwwztwam","workflow":"breed","trigger":"operator"}');
INSERT INTO "events" VALUES(11,1.79908055947980713841e+09,'run.started','{"run":"rpdwwztwam","workflow":"breed"}');
INSERT INTO "events" VALUES(12,1.79908055952816629406e+09,'run.note','{"run":"rpdwwztwam","workflow":"breed","text":"It has 24 fixtures: 14 open and 10 sealed."}');
INSERT INTO "events" VALUES(13,1.79908055952823495863e+09,'run.note','{"run":"rpdwwztwam","workflow":"breed","text":"max_calls = 1000 allows about 57 variants, and then the sealed test."}');
INSERT INTO "events" VALUES(14,1.79908055969908475878e+09,'run.note','{"run":"rpdwwztwam","workflow":"breed","text":"vc48d913e0 won     Add a rule"}');
INSERT INTO "events" VALUES(15,1.79908055975461745267e+09,'run.note','{"run":"rpdwwztwam","workflow":"breed","text":"vb2107d256 won     Add a rule"}');
INSERT INTO "events" VALUES(16,1.79908055989531111716e+09,'proposal.pending','{"proposal":"pb3f276b3f20","run":"rpdwwztwam","workflow":"breed","title":"New champion for prompt.md: 0% to 60% (unproven)","reason":""}');
INSERT INTO "events" VALUES(17,1.7990805598979697227e+09,'run.finished','{"run":"rpdwwztwam","workflow":"breed","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(18,1.79908055993457698822e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(19,1.79908056004842448237e+09,'engine.started','{"pid":25404}');
INSERT INTO "events" VALUES(20,1.79908056005065822603e+09,'run.queued','{"run":"reamchkprn","workflow":"both","trigger":"operator"}');
INSERT INTO "events" VALUES(21,1799080560.05159,'run.started','{"run":"reamchkprn","workflow":"both"}');
INSERT INTO "events" VALUES(22,1.79908056005184793478e+09,'run.queued','{"run":"rq6yd9pxmy","workflow":"make","trigger":"chain"}');
INSERT INTO "events" VALUES(23,1.79908056005202245716e+09,'run.started','{"run":"rq6yd9pxmy","workflow":"make"}');
INSERT INTO "events" VALUES(24,1.7990805601100361347e+09,'proposal.pending','{"proposal":"p0596d12725e","run":"rq6yd9pxmy","workflow":"make","title":"Edits by make","reason":""}');
INSERT INTO "events" VALUES(25,1.79908056011235642436e+09,'run.finished','{"run":"rq6yd9pxmy","workflow":"make","stopped":"","text":""}');
INSERT INTO "events" VALUES(26,1.79908056011433053014e+09,'run.waiting','{"run":"reamchkprn","workflow":"both","text":"for the decision on p0596d12725e","gate":"p0596d12725e"}');
INSERT INTO "events" VALUES(27,1.79908056011904621124e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(28,1.79908056045828604698e+09,'engine.started','{"pid":25473}');
INSERT INTO "events" VALUES(29,1.79908056046075701716e+09,'run.queued','{"run":"rx1bmngrvb","workflow":"up","trigger":"operator"}');
INSERT INTO "events" VALUES(30,1.79908056046198606492e+09,'run.started','{"run":"rx1bmngrvb","workflow":"up"}');
INSERT INTO "events" VALUES(31,1.79908056066382122037e+09,'attempt.finished','{"run":"rx1bmngrvb","workflow":"up","iteration":0,"status":"baseline","commit":"0bba28acd57eef0b25040b8d73a013b50a3d7796","metric":10.0,"delta":null,"description":"baseline","reason":""}');
INSERT INTO "events" VALUES(32,1.79908056066749906542e+09,'run.note','{"run":"rx1bmngrvb","workflow":"up","text":"Forecast: up to 4 attempts (1 verify run each) in about 0.13s plus the agent''s time, at a cost that is unknown (budget: $10.00 or 5,000,000 tokens)."}');
INSERT INTO "events" VALUES(33,1.79908056067067265507e+09,'attempt.started','{"run":"rx1bmngrvb","workflow":"up","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(34,1.79908056072690415378e+09,'attempt.finished','{"run":"rx1bmngrvb","workflow":"up","iteration":1,"status":"keep","commit":"f0ae86950a7affa91069aadb68985a9b6b724d40","metric":11.0,"delta":1.0,"description":"Up","reason":"Better; the metric is deterministic."}');
INSERT INTO "events" VALUES(35,1.79908056072768759731e+09,'attempt.started','{"run":"rx1bmngrvb","workflow":"up","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(36,1.79908056075957202913e+09,'attempt.finished','{"run":"rx1bmngrvb","workflow":"up","iteration":2,"status":"keep","commit":"d758674f184fbbfa48cc6bf115bd0a5d0cf1c5cf","metric":12.0,"delta":1.0,"description":"Up","reason":"Better; the metric is deterministic."}');
INSERT INTO "events" VALUES(37,1.79908056076087498669e+09,'attempt.started','{"run":"rx1bmngrvb","workflow":"up","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value BLOB NOT NULL);
INSERT INTO "facts" VALUES('config',X'225B776F726B666C6F77732E6E6F74655D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226563686F2032203E206E6F74653B206563686F20444F4E455C225C6E636865636B203D205C2267726570202D7120444F4E455C225C6E5C6E5B776F726B666C6F77732E6D616B655D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226563686F206D616465203E2066696C655C225C6E5C6E5B776F726B666C6F77732E726561645D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226361742066696C655C225C6E5C6E5B776F726B666C6F77732E626F74685D5C6E6B696E64203D205C22636861696E5C225C6E7374657073203D205B5C6E202020205C226D616B655C222C5C6E202020205C22726561645C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E73636F75745D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C22736820616E737765722E73685C225C6E70726F6D7074203D205C224C6F6F6B5C225C6E5C6E5B776F726B666C6F77732E7472656E645D5C6E6B696E64203D205C2264726966745C225C6E6F66203D205C2273636F75745C225C6E6167656E74203D205C227368206D656E642E73685C225C6E5C6E5B776F726B666C6F77732E75705D5C6E6B696E64203D205C226F7074696D697A655C225C6E676F616C203D205C225261697365207468652076616C75655C225C6E73636F7065203D205B5C6E202020205C2276616C75655C222C5C6E5D5C6E697465726174696F6E73203D20345C6E766572696679203D205C226361742076616C75655C225C6E6167656E74203D205C22736820636C696D622E73685C225C6E5C6E5B776F726B666C6F77732E62726565645D5C6E6B696E64203D205C226172656E615C225C6E70726F6D70745F66696C65203D205C2270726F6D70742E6D645C225C6E6669787475726573203D205C2266697874757265732E6A736F6E6C5C225C6E697465726174696F6E73203D20325C6E6167656E74203D205C22736820616E737765722E73685C225C6E6D757461746F72203D205C227368206D75746174652E73685C225C6E22');
INSERT INTO "facts" VALUES('expired',X'313739393038303535392E33323736303933');
INSERT INTO "facts" VALUES('sealed:breed',X'7B2233616261373238376235663365613161223A66616C73652C2234313138383238613361373232313864223A747275652C2234623665363638316439626464646431223A66616C73652C2235356339623061663335643335393837223A747275652C2236306433386437306633626531663065223A66616C73652C2238323539363130626433336166663965223A66616C73652C2238336539303938383635326537613737223A747275652C2238636238366261653262353136653361223A66616C73652C2238663536383330353837643132336132223A747275652C2261306631646232393037626161623730223A66616C73652C2261333537386632653839656463303231223A66616C73652C2261356139663538346662616238396638223A747275652C2261613536636635383866663839303435223A66616C73652C2262623664356636303730376139313162223A747275652C2262653535383438376262343438363966223A66616C73652C2263663338633262346466623235653265223A66616C73652C2264353964393938666331316664343736223A747275652C2264373731363133356361653635626337223A66616C73652C2265386335386532363964323737616364223A747275652C2266303664346466373133326664313564223A66616C73652C2266346333363161383062353565343463223A66616C73652C2266353837313738623563353238316633223A747275652C2266383832633963323162333236326161223A66616C73652C2266666466363232343138396262643538223A747275657D');
INSERT INTO "facts" VALUES('incumbent:breed',X'22416E737765722E5C6E22');
INSERT INTO "facts" VALUES('proposal-files',X'7B2270726F706F73616C732F323032372D30312D30342D646F6E652E6D64223A22313739393038303535393332353534303833303A333731222C2270726F706F73616C732F323032372D30312D30342D65646974732D62792D6D616B652E6D64223A22313739393038303536303131313539343836313A333134222C2270726F706F73616C732F323032372D30312D30342D6E65772D6368616D70696F6E2D666F722D70726F6D70742D6D642D302D746F2D36302E6D64223A22313739393038303535393839363936393330393A383035227D');
INSERT INTO "facts" VALUES('notified',X'3234');
INSERT INTO "facts" VALUES('calibration:up',X'7B226B6579223A2239663962336262666561613961333434222C226E6F697365223A7B2276616C756573223A5B31302E302C31302E302C31302E302C31302E302C31302E305D7D7D');
INSERT INTO "facts" VALUES('ledger',X'22757022');
INSERT INTO "facts" VALUES('direction:up',X'2268696768657222');
CREATE TABLE judgings (
    id TEXT PRIMARY KEY, evaluator TEXT NOT NULL, done INTEGER NOT NULL, failures INTEGER NOT NULL
);
CREATE TABLE merges (
    id TEXT PRIMARY KEY, fate TEXT NOT NULL, noticed REAL NOT NULL, time REAL NOT NULL,
    base TEXT NOT NULL, "commit" TEXT NOT NULL, survival REAL, settled INTEGER NOT NULL
);
CREATE TABLE probes (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, task TEXT NOT NULL, own TEXT NOT NULL, candidate TEXT NOT NULL,
    setup TEXT NOT NULL, created REAL NOT NULL, updated REAL NOT NULL, duel TEXT NOT NULL,
    verdict TEXT NOT NULL, proposal TEXT
);
CREATE TABLE proposals (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT, key TEXT NOT NULL, status TEXT NOT NULL,
    title TEXT NOT NULL, body TEXT NOT NULL, rationale TEXT NOT NULL, sealed TEXT NOT NULL, flags TEXT NOT NULL,
    effect TEXT, measure TEXT, created REAL NOT NULL, decided REAL, reason TEXT NOT NULL,
    successor TEXT, landing TEXT, intent TEXT, url TEXT NOT NULL, finding TEXT,
    file TEXT NOT NULL, mirrored INTEGER NOT NULL
);
INSERT INTO "proposals" VALUES('p8053426bc1e','note','rzz838w6ds','edits:e3b0c44298fc1c14','pending','DONE','- Run rzz838w6ds made this, after 1 round: 1 file, +1 -0.
- The check `grep -q DONE` passes.','DONE
','','[]','{"type":"patch","base":"0bba28acd57eef0b25040b8d73a013b50a3d7796","tip":"a7a9bae10670838ef2d3bf248b8cdd283b61a03a","branch":"refs/heads/main","check":"grep -q DONE","checked":true,"rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":""}}',NULL,1.79908055932136440278e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-done.md',1);
INSERT INTO "proposals" VALUES('pb3f276b3f20','breed','rpdwwztwam','champion','pending','New champion for prompt.md: 0% to 60% (unproven)','Sealed test: 60.0% against 0.0% on 10 fixtures (+60.0 points; 90% interval -6.3 to +92.4). The gain is unproven: that would take about 12 sealed fixtures, so add more fixtures.

On the open fixtures, which it was bred on, it scores 42.9% against 0.0%. A call takes about 9 tokens against 3.','Variant vb2107d256 came of 2 steps:

- Add a rule
- Add a rule','','["The gain is unproven: that would take about 12 sealed fixtures, so add more fixtures."]','{"type":"patch","base":"0bba28acd57eef0b25040b8d73a013b50a3d7796","tip":"55d8b655bd198971a0d24f8ac720c87dd880ce9b","branch":"refs/heads/main","check":"","checked":true,"rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":""}}','{"kind":"fixtures","data":{"tasks":[],"old":{"agent":"sh answer.sh","system":"Answer.\n","template":""},"new":{"agent":"sh answer.sh","system":"Answer.\nMind drums.\nMind boats.\n","template":""},"margin":0},"known":null}',1.79908055989059138301e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-new-champion-for-prompt-md-0-to-60.md',1);
INSERT INTO "proposals" VALUES('p0596d12725e','make','rq6yd9pxmy','edits:e3b0c44298fc1c14','pending','Edits by make','- Run rq6yd9pxmy made this: 1 file, +1 -0.','','','[]','{"type":"patch","base":"0bba28acd57eef0b25040b8d73a013b50a3d7796","tip":"edc58bf7aff4635cceb8a0a4a395cc8331cfddbb","branch":"refs/heads/main","check":"","checked":true,"rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":""}}',NULL,1.79908056010791492455e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-edits-by-make.md',1);
CREATE TABLE records (id TEXT PRIMARY KEY, time REAL NOT NULL, record TEXT NOT NULL);
CREATE TABLE requests (id TEXT PRIMARY KEY, time REAL NOT NULL, action TEXT NOT NULL, answer TEXT);
CREATE TABLE runs (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, kind TEXT NOT NULL, status TEXT NOT NULL,
    trigger TEXT NOT NULL, event TEXT NOT NULL, options TEXT NOT NULL, versions TEXT NOT NULL,
    created REAL NOT NULL, started REAL, finished REAL,
    note TEXT NOT NULL, error TEXT NOT NULL, stopped TEXT NOT NULL, flags TEXT NOT NULL,
    cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL,
    proposal TEXT, chain TEXT, summary TEXT NOT NULL
);
INSERT INTO "runs" VALUES('rzz838w6ds','note','task','finished','operator','{}','{}','{"config":["bb43c89150c5e0ae"]}',1.79908055922170853615e+09,1.79908055922262287134e+09,1.79908055932640194895e+09,'','','','[]',0.0,0,0,'p8053426bc1e',NULL,'{}');
INSERT INTO "runs" VALUES('rpdwwztwam','breed','arena','finished','operator','{}','{}','{"config":["bb43c89150c5e0ae"]}',1.79908055947885251041e+09,1.79908055947977781291e+09,1.79908055989784789081e+09,'','','iterations','[]',0.0,79,1462,'pb3f276b3f20',NULL,'{"variants":2,"calls":77}');
INSERT INTO "runs" VALUES('reamchkprn','both','chain','waiting','operator','{}','{}','{}',1.7990805600505301952e+09,1.79908056005155944818e+09,NULL,'for the decision on p0596d12725e','','','[]',0.0,0,0,'p0596d12725e',NULL,'{}');
INSERT INTO "runs" VALUES('rq6yd9pxmy','make','task','finished','chain','{}','{}','{"config":["bb43c89150c5e0ae"]}',1799080560.05182,1.79908056005200982091e+09,1.79908056011229705809e+09,'','','','[]',0.0,0,0,'p0596d12725e','reamchkprn','{}');
INSERT INTO "runs" VALUES('rx1bmngrvb','up','optimize','running','operator','{}','{}','{"config":["bb43c89150c5e0ae"],"program":["4dffd3646c48289d"]}',1.7990805604606626034e+09,1.7990805604619531632e+09,NULL,'','','','[]',0.0,2,731,NULL,NULL,'{"direction":"higher","terms":"(''cat value'', '''', 1, 0, ''auto'')"}');
CREATE TABLE steps (run_id TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (run_id, key));
INSERT INTO "steps" VALUES('rzz838w6ds','input',X'2222');
INSERT INTO "steps" VALUES('rzz838w6ds','output',X'22444F4E455C6E22');
INSERT INTO "steps" VALUES('rpdwwztwam','input',X'2222');
INSERT INTO "steps" VALUES('rpdwwztwam','output',X'22497420746F6F6B2032206D75746174696F6E7320616E6420373720616E73776572732E205365616C656420746573743A2036302E302520616761696E737420302E3025206F6E20313020666978747572657320282B36302E3020706F696E74733B2039302520696E74657276616C202D362E3320746F202B39322E34292E20546865206761696E20697320756E70726F76656E3A207468617420776F756C642074616B652061626F7574203132207365616C65642066697874757265732C20736F20616464206D6F72652066697874757265732E22');
INSERT INTO "steps" VALUES('reamchkprn','input',X'2222');
INSERT INTO "steps" VALUES('rq6yd9pxmy','input',X'2222');
INSERT INTO "steps" VALUES('rq6yd9pxmy','output',X'2222');
INSERT INTO "steps" VALUES('rx1bmngrvb','input',X'2222');
INSERT INTO "steps" VALUES('rx1bmngrvb','ledger',X'7B226E616D65223A226C6F6F702D726573756C74732E747376222C226F6666736574223A307D');
INSERT INTO "steps" VALUES('rx1bmngrvb','search',X'7B226D6574726963223A7B22636F6D6D616E64223A226361742076616C7565222C226E616D65223A22222C227369676E223A312C2268696464656E223A66616C73657D2C226E616D6564223A5B2276616C7565225D2C226F726967696E223A7B226272616E6368223A22726566732F68656164732F6D61696E222C2268656164223A2230626261323861636435376565663062323530343062386437336130313362353061336437373936222C227374617274223A2230626261323861636435376565663062323530343062386437336130313362353061336437373936222C2263617272696564223A6E756C6C7D2C2262657374223A2264373538363734663138346662626661343863633662663131356264306135643063663163356366222C2272656665726565223A7B226D6F6465223A226175746F222C22626173656C696E65223A31302E302C226C6576656C223A31322E302C226C617374223A31302E302C22616772656564223A31312C227369676D61223A302E302C2273746570223A302E302C226572726F7273223A5B302E302C302E302C302E302C302E305D2C22706169725F6572726F7273223A5B5D2C22776569676874223A342C227374616C65223A302C22616C6C6F77616E6365223A302E33332C2270726F6F6673223A307D2C227665726966795F7365636F6E6473223A302E303031393832363137303030303636393636332C2267756172645F7365636F6E6473223A332E35363530303030343237323637353134652D362C22686F6C646F7574223A6E756C6C2C22626567756E223A332C22656E646564223A322C226B657074223A322C2273747265616B223A302C2273746F70706564223A22222C2264657461696C223A22227D');
CREATE TABLE tickets (
    id TEXT PRIMARY KEY, routing TEXT NOT NULL, track TEXT NOT NULL, version TEXT NOT NULL,
    champion TEXT NOT NULL, candidate TEXT NOT NULL, experiment TEXT NOT NULL, share REAL NOT NULL,
    weights TEXT NOT NULL, issued REAL NOT NULL, run_id TEXT
);
CREATE TABLE variants (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, created REAL NOT NULL,
    text TEXT NOT NULL, parents TEXT NOT NULL, description TEXT NOT NULL, targets TEXT NOT NULL,
    status TEXT NOT NULL, reason TEXT NOT NULL, lost TEXT NOT NULL,
    quality REAL, answers INTEGER NOT NULL, tokens INTEGER NOT NULL, cost_usd REAL,
    tested TEXT NOT NULL, sealed TEXT, proposal TEXT
);
INSERT INTO "variants" VALUES('v1febc5f77','breed','rpdwwztwam',1.79908055952947235111e+09,'Answer.
','[]','prompt.md, as the operator wrote it','[]','alive','','',0.0,14,3,NULL,'',NULL,NULL);
INSERT INTO "variants" VALUES('vc48d913e0','breed','rpdwwztwam',1.79908055969898390772e+09,'Answer.
Mind drums.
','["v1febc5f77"]','Add a rule','["drums question number 11 of the set","drums question number 19 of the set","drums question number 23 of the set"]','alive','','',2.85714285714285698425e-01,14,6,NULL,'',NULL,NULL);
INSERT INTO "variants" VALUES('vb2107d256','breed','rpdwwztwam',1.79908055975450468068e+09,'Answer.
Mind drums.
Mind boats.
','["vc48d913e0","v1febc5f77"]','Add a rule','["boats question number 1 of the set","apples question number 12 of the set","clocks question number 22 of the set"]','champion','','',4.28571428571428547638e-01,14,9,NULL,'5a5acdef2a501b24','{"old":{"quality":0.0,"cost_usd":null},"new":{"quality":0.6,"cost_usd":null},"comparison":{"verdict":"promising","gain":0.6,"low":-0.063385009765625,"high":0.924154281616211,"n":10,"needed":2,"value":null},"gains":{"2d4e1fcc6d5cc755":0.0,"2fffb360ce16cc18":1.0,"32ccd455ddcc8784":1.0,"446c61ac3d7d5cc6":1.0,"804fcdd49b53c4d8":0.0,"a5337c200559c94a":1.0,"b61c164d8be6b531":1.0,"bca03267ce686d4e":1.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}}','pb3f276b3f20');
INSERT INTO "variants" VALUES('v1bb887730','breed','rpdwwztwam',1.79908055981856107715e+09,'Mind drums.
Mind boats.
','["vb2107d256"]','Prune 1 line that earned nothing','[]','alive','','',4.28571428571428547638e-01,14,7,NULL,'',NULL,NULL);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX runs_by_time ON runs (created);
CREATE INDEX runs_by_workflow ON runs (workflow, created);
CREATE INDEX runs_by_status ON runs (status, created);
CREATE INDEX attempts_by_workflow ON attempts (workflow);
CREATE INDEX attempts_by_run ON attempts (run_id, status);
CREATE INDEX attempts_by_fingerprint ON attempts (workflow, fingerprint);
CREATE INDEX proposals_by_status ON proposals (status);
CREATE INDEX proposals_by_workflow ON proposals (workflow, key);
CREATE INDEX proposals_by_run ON proposals (run_id);
CREATE INDEX proposals_behind ON proposals (mirrored);
CREATE INDEX proposals_by_file ON proposals (file);
CREATE INDEX calls_by_run ON calls (run_id);
CREATE INDEX calls_by_workflow ON calls (workflow);
CREATE INDEX evaluations_by_time ON evaluations (workflow, time, id, lowest);
CREATE INDEX evaluations_by_run ON evaluations (run_id);
CREATE INDEX judgings_by_evaluator ON judgings (evaluator);
CREATE INDEX variants_by_workflow ON variants (workflow, status);
CREATE INDEX tickets_by_routing ON tickets (routing, issued);
CREATE INDEX records_by_time ON records (time);
CREATE INDEX merges_unsettled ON merges (settled);
CREATE INDEX merges_by_time ON merges (noticed);
CREATE INDEX merges_by_commit ON merges ("commit");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('events',37);
COMMIT;
PRAGMA user_version = 4;
